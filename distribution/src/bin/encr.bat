@echo off
rem Takes the flags of Kettle's encr.bat.
call "%~dp0samovar.bat" encr %*
exit /b %ERRORLEVEL%
