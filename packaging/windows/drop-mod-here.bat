@echo off
rem Drop packages, ZIPs or mod folders on this file to validate them.
if "%~1"=="" (
    echo Drop a mod on this file to validate it.
    pause
    exit /b 3
)
"%~dp0modref.exe" validate %*
set verdict=%errorlevel%
pause
exit /b %verdict%
