/* Runs before main, so that the command and the runner print on Windows as they do elsewhere:
 * UTF-8, plain line feeds and ANSI colours. */
#include <stdio.h>

#ifdef _WIN32

#include <fcntl.h>
#include <io.h>
#include <stdlib.h>
#include <windows.h>

static UINT earlier_code_page;

/* The console outlives the program. */
static void restore_code_page(void)
{
    fflush(NULL);
    SetConsoleOutputCP(earlier_code_page);
}

static void prepare_stream(FILE *stream, DWORD which)
{
    _setmode(_fileno(stream), _O_BINARY);
    DWORD mode;
    if (!GetConsoleMode(GetStdHandle(which), &mode))
        return;
    SetConsoleMode(GetStdHandle(which), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    /* Unbuffered, a character would reach the console a byte at a time, and be garbled. */
    setvbuf(stream, NULL, _IOFBF, 1 << 20);
}

__attribute__((constructor)) static void prepare_console(void)
{
    earlier_code_page = GetConsoleOutputCP();
    if (SetConsoleOutputCP(CP_UTF8))
        atexit(restore_code_page);
    prepare_stream(stdout, STD_OUTPUT_HANDLE);
    prepare_stream(stderr, STD_ERROR_HANDLE);
}

#endif
