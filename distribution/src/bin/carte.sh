#!/bin/sh
# Takes the arguments of Kettle's carte.sh, and the options of samovar serve.
script=$(readlink -f -- "$0")
exec "${script%/*}/samovar" carte "$@"
