@echo off
rem The double-click of the ZIP for Windows. No accents: cmd reads it in each country's code page.
setlocal
title Tranque
if not exist "%~dp0python\start.py" goto zipped
"%~dp0python\python.exe" "%~dp0python\start.py" %*
if "%errorlevel%"=="0" exit /b 0
goto failed

:zipped
echo Primero extrae el ZIP: clic derecho, "Extraer todo". Luego abre Tranque en la carpeta nueva.
echo.
echo Extract the ZIP first: right-click, "Extract All". Then open Tranque in the new folder.

:failed
echo.
pause
exit /b 1
