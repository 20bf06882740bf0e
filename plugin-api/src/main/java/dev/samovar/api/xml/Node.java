package dev.samovar.api.xml;

/** A piece of an element's content. */
public sealed interface Node permits Element, Node.Text, Node.Comment {
    record Text(String value) implements Node {}

    record Comment(String value) implements Node {}
}
