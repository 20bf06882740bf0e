#!/bin/sh
# Takes the flags of Kettle's pan.sh.
script=$(readlink -f -- "$0")
exec "${script%/*}/samovar" pan "$@"
