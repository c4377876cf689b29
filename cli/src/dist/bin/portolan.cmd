@echo off
rem Runs Portolan. JAVA_HOME picks the JVM, and JAVA_OPTS goes to it. The JVM's settings are in ..\jvm, shared with the
rem Unix launcher. The variables start with an underscore so that they hide none that portolan.toml may name.
setlocal DisableDelayedExpansion
for %%F in ("%~dp0..") do set "_home=%%~fF"

set "_java="
for %%F in (java.exe) do set "_java=%%~$PATH:F"
if not defined JAVA_HOME goto found
set "_java=%JAVA_HOME:"=%\bin\java.exe"
:found
if not defined _java goto no_java
if not exist "%_java%" goto no_java

rem The cache is named for the JVM and then for the program's version. Only its user may write to LOCALAPPDATA.
set "_cached="
if not defined LOCALAPPDATA goto choose
set _version=0
for %%F in ("%_home%\portolan.jar" "%_home%\lib\*.jar") do set /a "_version=(_version * 31 + %%~zF) %% 9999991"
for %%F in ("%_java%") do set "_place=%%~zF"
for %%F in ("%_java%\..\..\lib\modules") do if exist "%%~fF" set "_place=%%~zF"
set "_cache=%LOCALAPPDATA%\portolan-cache\start-%_place%-%_version%"
if not exist "%_cache%" "%_java%" "@%_home%\jvm\common.args" -cp "%_home%\portolan.jar" dev.portolan.cli.start.StartCache "%_home%" "%_cache%" <nul >nul 2>&1
if exist "%_cache%" set _cached="-XX:SharedArchiveFile=%_cache%\classes.jsa" "-Dorg.sqlite.lib.path=%_cache%"

:choose
set _work=rows
set "_source=%~2 "
if "%~1"=="build" if "%_source:~0,4%"=="http" set _work=pages
if "%~1"=="build" if not "%~2"=="" if exist "%~2\*" set _work=pages
if "%~1"=="report" set _work=pages
if "%~1"=="report" for %%A in (%*) do if "%%~A"=="--log" set _work=rows

set _collector="@%_home%\jvm\collector.args"
set "_options=%JAVA_OPTS% %JDK_JAVA_OPTIONS% %JAVA_TOOL_OPTIONS%"
set "_options=%_options:"=%"
if not "%_options:GC =%"=="%_options%" set "_collector="

"%_java%" %_cached% %_collector% "@%_home%\jvm\common.args" "@%_home%\jvm\%_work%.args" %JAVA_OPTS% -jar "%_home%\portolan.jar" %*
exit /b %ERRORLEVEL%

:no_java
echo error: Portolan needs Java 17 or later on the PATH or in JAVA_HOME.>&2
exit /b 3
