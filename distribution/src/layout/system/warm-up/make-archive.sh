#!/bin/sh
# Runs a job that uses the common steps, and has the JVM archive the classes that it loaded.
# Usage: make-archive.sh INSTALL_FOLDER ARCHIVE

folder=${2%/*}
work=$folder/making
umask 077
mkdir -p "$folder" || exit
# Only one process makes it. One that was killed, or that failed, blocks the others for an hour.
find "$work" -maxdepth 0 -mmin +60 -exec rm -rf {} +
mkdir "$work" && cd "$work" || exit

# It must not compete with the run that started it.
sleep 1
SAMOVAR_WARMING_UP=$work/new.jsa SAMOVAR_HOME=$work SAMOVAR_PLUGINS='' KETTLE_HOME=$work PENTAHO_DI_JAVA_OPTIONS='' OPT='' \
  nice "$1/bin/samovar" run "$1/system/warm-up/warm-up.kjb" --capture rows.json
[ -s "$work/new.jsa" ] || exit
rm -f "$folder"/*.jsa
mv "$work/new.jsa" "$2"
rm -rf "$work"
