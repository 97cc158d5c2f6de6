// Our own stand-in for the plugin: its names, and the shape of what its macros expand to.
#pragma once
#include "Engine.h"

#define LG_CONTRACT_CHECK_MSG(Test, Kind) checkf((Test), "%s", *FString(Kind))
#define LG_PRECOND(Test) LG_CONTRACT_CHECK_MSG(Test, "before")
#define LG_POSTCOND(Test) LG_CONTRACT_CHECK_MSG(Test, "after")
#define LG_INVARIANT(Test) LG_CONTRACT_CHECK_MSG(Test, "always")
#define LG_ARCHCOND(Test) LG_CONTRACT_CHECK_MSG(Test, "promised")
#define LG_SCOPE_POSTCOND(Test) ON_SCOPE_EXIT { LG_POSTCOND(Test); };
#define LG_CLASS_INVARIANTS(Object) Debug::CheckClassInvariants(Object);
namespace Debug {
void CheckClassInvariants(const UObject *);
}

struct FLifeChecklistRegistry {
    static FLifeChecklistRegistry &Get();
    void ResetChecklist(const FName &);
    void ResetAllForPie();
    bool IsChecklistDone(const FName &) const;
    bool IsStepDone(const FName &, const FName &) const;
};
struct FLifeChecklistScope {
    FLifeChecklistScope(const FName &, const FName &);
    ~FLifeChecklistScope();
};
inline FName LifeChecklistToFName(FName &Name) { return Name; }
inline FName LifeChecklistToFName(const TCHAR *Text) { return Text; }
#define LG_SCOPED_CHECKLIST_STEP(List, Step) \
    FLifeChecklistScope JOIN(Scope, __LINE__) { LifeChecklistToFName(List), LifeChecklistToFName(Step) }
#define LG_RESET_CHECKLIST(List) FLifeChecklistRegistry::Get().ResetChecklist(LifeChecklistToFName(List));
#define LG_ENSURE_CHECKLIST_DONE(List) \
    LG_CONTRACT_CHECK_MSG(FLifeChecklistRegistry::Get().IsChecklistDone(LifeChecklistToFName(List)), "unfinished")

struct FLifeDomainErrorFloodlight {
    static void ReportWarning(const FString &, const FString &);
    static void ReportError(const FString &, const FString &);
};
#define LG_DOMAIN_ERROR(...) FLifeDomainErrorFloodlight::ReportError(FString::Printf(__VA_ARGS__), __FILE__)
#define LG_DOMAIN_CHECK_RET(Test, Severity, Value) \
    if (Test) {} else { FLifeDomainErrorFloodlight::Report##Severity(#Test, __FILE__); return Value; }
