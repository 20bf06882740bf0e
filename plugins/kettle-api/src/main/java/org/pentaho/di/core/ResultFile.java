package org.pentaho.di.core;

import dev.samovar.api.file.FileAccess;
import dev.samovar.api.run.ResultFile.Kind;
import java.time.Instant;
import java.util.Date;
import java.util.List;
import org.apache.commons.vfs2.FileObject;
import org.jspecify.annotations.Nullable;
import org.pentaho.di.core.vfs.KettleVFS;

public class ResultFile {
    public static final int FILE_TYPE_GENERAL = 0;
    public static final int FILE_TYPE_LOG = 1;
    public static final int FILE_TYPE_ERRORLINE = 2;
    public static final int FILE_TYPE_ERROR = 3;
    public static final int FILE_TYPE_WARNING = 4;

    private static final List<Kind> KINDS = List.of(Kind.GENERAL, Kind.LOG, Kind.ERRORLINE, Kind.ERROR, Kind.WARNING);

    private dev.samovar.api.run.ResultFile file;

    public ResultFile(int type, FileObject file, @Nullable String originParent, @Nullable String origin) {
        this(new dev.samovar.api.run.ResultFile(
                KettleVFS.pathOf(file),
                KINDS.get(type),
                Const.nullToEmpty(origin),
                Const.nullToEmpty(originParent),
                "",
                Instant.now()));
    }

    ResultFile(dev.samovar.api.run.ResultFile file) {
        this.file = file;
    }

    public dev.samovar.api.run.ResultFile toSamovar() {
        return file;
    }

    public FileObject getFile() {
        return KettleVFS.fileObjectOf(file.path());
    }

    public int getType() {
        return KINDS.indexOf(file.kind());
    }

    public void setType(int type) {
        file = file.withKind(KINDS.get(type));
    }

    public String getTypeCode() {
        return file.kind().name();
    }

    public String getComment() {
        return file.comment();
    }

    public void setComment(@Nullable String comment) {
        file = file.withComment(Const.nullToEmpty(comment));
    }

    public String getOrigin() {
        return file.origin();
    }

    public String getOriginParent() {
        return file.originFile();
    }

    public Date getTimestamp() {
        return Date.from(file.time());
    }

    @Override
    public String toString() {
        return FileAccess.url(file.path()) + " - " + getTypeCode();
    }
}
