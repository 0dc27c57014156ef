@echo off
rem Drop packages, ZIPs or folders on this file to validate them. The folder of one X4 mod is
rem checked in motion instead, and its report is written beside it.
set verdict=3
if "%~1"=="" goto usage
if "%~2"=="" if exist "%~1\content.xml" goto check
"%~dp0modref.exe" validate %*
set verdict=%errorlevel%
goto end

:check
"%~dp0modref.exe" check "%~f1" --out "%~f1-report"
set verdict=%errorlevel%
goto end

:usage
echo Drop a mod on this file.

:end
pause
exit /b %verdict%
