#!/bin/sh
# Takes the flags of Kettle's encr.sh.
script=$(readlink -f -- "$0")
exec "${script%/*}/samovar" encr "$@"
