/* Validates a file and lists its findings. */
#include <modref/modref.h>
#include <stdio.h>

int main(int argc, char **argv)
{
    if (argc != 2)
        return MODREF_UNJUDGED;
    modref_report *report = modref_validate(&(modref_input){.path = argv[1]}, NULL);
    const modref_finding *finding;
    for (size_t i = 0; (finding = modref_report_finding(report, i)); i++)
        printf("%s: %s\n", finding->rule, finding->advice);
    if (modref_report_error(report))
        fprintf(stderr, "%s\n", modref_report_error(report));
    modref_verdict verdict = modref_report_verdict(report);
    modref_report_free(report);
    return (int)verdict;
}
