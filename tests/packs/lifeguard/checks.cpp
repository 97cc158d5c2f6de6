// A finding's check follows `// reports`.
#include "Lists.h"

void Unseen();
int32 Count;

void Fails(int32 N)
{
    LG_SCOPED_CHECKLIST_STEP(FBoot::ChecklistName, FBoot::Read); // reports checklist-step-on-throw
    Load(N);
}
void FailsAndIsCaught(int32 N)
{
    try {
        LG_SCOPED_CHECKLIST_STEP(FBoot::ChecklistName, FBoot::Read); // reports checklist-step-on-throw
        Load(N);
    } catch (...) {
    }
}
void FailsBefore(int32 N) { Load(N); LG_SCOPED_CHECKLIST_STEP(FBoot::ChecklistName, FBoot::Read); }
void FailsAfter(int32 N) { { LG_SCOPED_CHECKLIST_STEP(FBoot::ChecklistName, FBoot::Read); } Load(N); }
void CannotFail() { LG_SCOPED_CHECKLIST_STEP(FBoot::ChecklistName, FBoot::Read); Load(1); Unseen(); }
void Handles(int32 N) { LG_SCOPED_CHECKLIST_STEP(FBoot::ChecklistName, FBoot::Read); try { Load(N); } catch (...) {} }

void Read() { LG_SCOPED_CHECKLIST_STEP(FBoot::ChecklistName, FBoot::Read); }
void Spawn() { LG_SCOPED_CHECKLIST_STEP(FBoot::ChecklistName, FBoot::Spawn); }
void Play() { LG_SCOPED_CHECKLIST_STEP(FBoot::ChecklistName, FBoot::Play); }
void Save() { LG_SCOPED_CHECKLIST_STEP(FQuit::ChecklistName, FQuit::Save); }
void Restart() { LG_RESET_CHECKLIST(FBoot::ChecklistName) }

void InOrder() { Restart(); Read(); Save(); Spawn(); Play(); LG_ENSURE_CHECKLIST_DONE(FBoot::ChecklistName); }
void Continues() { Spawn(); Play(); }
void Skips() { Read(); Unseen(); Play(); } // reports checklist-order
void CallsSkips() { Restart(); Skips(); }
void StartsLate() { Restart(); Spawn(); } // reports checklist-order
void Repeats() { Read(); Read(); } // reports checklist-order
void RunsAgain() { Read(); Restart(); Read(); }
void ResetsAll() { Read(); FLifeChecklistRegistry::Get().ResetAllForPie(); Read(); }
void ResetsOther() { Read(); LG_RESET_CHECKLIST(FQuit::ChecklistName) Read(); } // reports checklist-order
void ResetsSome(FName Name) { Read(); LG_RESET_CHECKLIST(Name) Read(); }
void Nested() { LG_SCOPED_CHECKLIST_STEP(FBoot::ChecklistName, FBoot::Read); Spawn(); } // reports checklist-order
void Sometimes(bool B) { Restart(); if (B) Read(); LG_PRECOND(Count) Spawn(); } // reports checklist-order
void BothOrNeither(bool B) { Restart(); if (B) Read(); if (B) Spawn(); }
void EitherWay(bool B) { if (B) Read(); else Read(); Spawn(); }
void Loops(int32 N) { for (int32 I = 0; I < N; I++) Read(); } // reports checklist-order
void LoopsAnew(int32 N) { for (int32 I = 0; I < N; I++) { Restart(); Read(); } }
void FirstTurn(int32 N) { for (int32 I = 0; I < N; I++) if (I == 0) Read(); }
void Asks() { Read(); if (!FLifeChecklistRegistry::Get().IsStepDone(FBoot::ChecklistName, FBoot::Read)) Read(); }
void Recurses(int32 N) { if (N) Recurses(N - 1); else Read(); }
void ByName()
{
    FName List(FBoot::ChecklistName);
    FName Step(FBoot::Play);
    Read();
    LG_SCOPED_CHECKLIST_STEP(List, Step); // reports checklist-order
}
struct AActor : UObject {
    virtual void BeginPlay() { Save(); }
};
void EngineCallsBack()
{
    LG_RESET_CHECKLIST(FQuit::ChecklistName)
    Unseen();
    LG_SCOPED_CHECKLIST_STEP(FQuit::ChecklistName, FQuit::Close);
}

void Unfinished(int32 N)
{
    LG_SCOPE_POSTCOND(Count > 0) // reports postcondition-on-unwind
    Load(N);
    Count = 1;
}
void DeclaredLate(int32 N) { Load(N); LG_SCOPE_POSTCOND(Count > 0) Count = 1; }
void Unscoped(int32 N) { Load(N); Count = 1; LG_POSTCOND(Count > 0) }
void PlainGuard(int32 N) { ON_SCOPE_EXIT { Count = 0; }; Load(N); }

struct FQueue {
    bool Pop() { return --Size >= 0; }
    bool Peek() { return Size > 0; }
    int32 Size = 0;
};
bool Next() { return ++Count; }
bool Parse(int32 &Out) { Out = 1; return true; }
bool Scratch() { FQueue Own; return Own.Pop(); }
bool Unknown(FQueue &);

void Increments() { LG_PRECOND(Count++ > 0) } // reports contract-side-effect
void Assigns(int32 N) { LG_INVARIANT(N = 1) } // reports contract-side-effect
void Compares(int32 N) { LG_INVARIANT(N == 1 && (Count || N)) }
void Pops(FQueue &Q) { LG_ARCHCOND(Q.Pop()) } // reports contract-side-effect
void Peeks(FQueue &Q) { LG_ARCHCOND(Q.Peek() && Unknown(Q)) }
void Counts() { LG_POSTCOND(Next()) } // reports contract-side-effect
void CountsFirst() { bool B = Next(); LG_POSTCOND(B) }
void Fills() { int32 N = 0; LG_PRECOND(Parse(N)) Count = N; } // reports contract-side-effect
void Temporary() { LG_PRECOND(FQueue().Pop() && Scratch()) }
void OwnLocal() { LG_PRECOND([] { int32 I = 0; I++; return I; }()) }
void Inserts(std::map<int32, int32> &M) { LG_PRECOND(M[1] > 0) } // reports contract-side-effect
void Finds(std::map<int32, int32> &M) { LG_PRECOND(M.find(1) != M.end()) }
void OnExit(FQueue &Q) { LG_SCOPE_POSTCOND(Q.Pop()) } // reports contract-side-effect
bool Domain(FQueue &Q) { LG_DOMAIN_CHECK_RET(Q.Pop(), Error, false) return true; }
