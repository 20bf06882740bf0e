@echo off
rem Takes the flags of Kettle's pan.bat.
call "%~dp0samovar.bat" pan %*
exit /b %ERRORLEVEL%
