@echo off
rem Takes the flags of Kettle's kitchen.bat.
call "%~dp0samovar.bat" kitchen %*
exit /b %ERRORLEVEL%
