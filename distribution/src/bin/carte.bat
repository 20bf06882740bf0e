@echo off
rem Takes the arguments of Kettle's carte.bat.
call "%~dp0samovar.bat" carte %*
exit /b %ERRORLEVEL%
