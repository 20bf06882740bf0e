#!/bin/sh
# Takes the flags of Kettle's kitchen.sh.
script=$(readlink -f -- "$0")
exec "${script%/*}/samovar" kitchen "$@"
