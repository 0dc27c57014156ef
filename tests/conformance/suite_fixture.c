#include "conformance/suite_fixture.h"

#include <sha2.h>

static const char *index_line(const char *id, const char *script, const char *members)
{
    char digest[SHA256_DIGEST_STRING_LENGTH];
    write_text(text_of("%s/%s", CASES, id), script);
    return with_double_quotes(
        text_of("{'id':'%s','file':'%s','sha256':{'%s':'%s'},%s}\n", id, id, id,
                SHA256Data((const uint8_t *)script, strlen(script), digest), members));
}

void write_suite(void)
{
    const char *good = index_line(
        "good", "exit 0",
        "'class':'accept','verdict':'ok','notes':['n.a'],'absent_notes':['n.b'],'format':'bem',"
        "'container':'binary','version':'1.0','tolerance':0.01,'profiles':{"
        "'validator':{'result':{'count':1}},'loader':{'request':{'selection':{'options':'a:b&c:d'}}"
        ","
        "'result':{'list':[1,{'a':'x'}],'none':null}}}");
    const char *bad = index_line(
        "bad", "exit 2",
        "'class':'reject','verdict':'fail','rule':'r.a','rules':['r.a','r.b'],'format':'bem',"
        "'container':'zip','source':'bem/a.cases:7','steps':['v1.2','set /a "
        "1'],'version':'1.2','profiles':{'validator':{},"
        "'loader':{'class':'either','verdict':'ok'}}");
    const char *odd =
        index_line("odd", "exit 1",
                   "'class':'either','verdict':'warn','rules':['w.a'],'format':'bem',"
                   "'container':'binary','version':'1.10','profiles':{'validator':{}}");
    const char *waived = index_line(
        "waived", "exit 2",
        "'class':'accept','verdict':'ok','format':'bem','container':'binary','version':'1.5',"
        "'profiles':{'validator':{'request':{'skip_validation':true}}}");
    const char *actor = index_line("actor", "exit 2",
                                   "'class':'accept','verdict':'ok','format':'x4',"
                                   "'container':'xac','profiles':{'validator':{}}");
    write_text(CASES "/index.jsonl",
               text_of("{\"index\":1}\n%s%s%s%s%s", good, bad, odd, waived, actor));
}
