@echo off
rem Starts Samovar. JVM options come from PENTAHO_DI_JAVA_OPTIONS and OPT, as for Kettle.
setlocal
for %%I in ("%~dp0..") do set "INSTALL=%%~fI"

set "JAVA=java"
if defined JAVA_HOME set "JAVA=%JAVA_HOME%\bin\java"
if defined PENTAHO_JAVA_HOME set "JAVA=%PENTAHO_JAVA_HOME%\bin\java"

set "MAJOR=0"
for /f "tokens=2 delims==" %%V in ('""%JAVA%" -XshowSettings:properties -version 2>&1 | findstr java.specification.version"') do (
  for /f "delims=. " %%M in ("%%V") do set "MAJOR=%%M"
)
if %MAJOR% LSS 17 (
  echo Samovar needs Java 17 or later. Install it, or set JAVA_HOME. 1>&2
  exit /b 2
)

set "OPTIONS=-XX:-UsePerfData -Dfile.encoding=UTF-8 -Djava.awt.headless=true"
if %MAJOR% GEQ 23 set "OPTIONS=%OPTIONS% --sun-misc-unsafe-memory-access=allow --enable-native-access=ALL-UNNAMED"

"%JAVA%" %OPTIONS% %PENTAHO_DI_JAVA_OPTIONS% %OPT% "-Dsamovar.install=%INSTALL%" -cp "%INSTALL%\system\kernel\*;%INSTALL%\system\server\*" dev.samovar.kernel.cli.Main %*
exit /b %ERRORLEVEL%
