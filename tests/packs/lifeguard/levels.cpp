// A function's level, and the kind of a None, follow `// is`.
#include "Lifeguard.h"

UCLASS()
class GAME_API AHero final : public UObject {
    GENERATED_BODY()
public:
    UPROPERTY(EditAnywhere, meta=(Invariant=MemSafe))
    class AHero *Friend = nullptr;
    UPROPERTY(meta = (DisplayName = "Invariant", Invariant = "Contract*"))
    TObjectPtr<AHero> Leader;
    UPROPERTY(meta=(Invariant=MemSafeContainer))
    std::vector<AHero *> Party;
    UPROPERTY(meta=(Invariant=MemSafeContainer))
    std::map<int32, AHero *> ById;
    UPROPERTY(meta=(Invariant=ID)) int32 Id;
    UPROPERTY(meta=(Invariant=Gte0)) int32 Gold{0};
    UPROPERTY(meta=(Invariant=Gt0)) float Speed;
    UPROPERTY(meta=(Invariant=Lte0)) int32 Debt;
    UPROPERTY(meta=(Invariant=Lt0)) int32 Depth;
    UPROPERTY(meta=(Invariant="Range[1, 100)")) int32 Health = 1;
    UPROPERTY(meta=(Invariant=name)) FName Tag;
    UPROPERTY(meta=(Invariant=True)) bool bReady;
    UPROPERTY(meta=(Invariant=False)) bool bBusy;
    UPROPERTY(meta=(Invariant=HasRoom)) int32 Ammo;
    // UPROPERTY(meta=(Invariant=Gte0))
    int32 Clip;
    UPROPERTY(Category=Invariant) int32 Plain;
    int32 From, To;

    int32 Capacity() const { return Clip; }
    bool HasRoom() const { return Ammo <= Capacity(); }
    UFUNCTION(meta=(Invariant))
    bool IsOrdered() const { return From <= To; }
};

void Null(AHero &H, int32 N) { H.Friend = nullptr; Load(N); H.Friend = &H; } // is None invariant
void NullLast(AHero &H, int32 N) { Load(N); H.Friend = nullptr; } // is Strong
void Other(AHero &H, AHero *P, int32 N) { H.Friend = P; Load(N); } // is Basic
void Freed(AHero &H, int32 N) { delete H.Friend; Load(N); H.Friend = &H; } // is None dangling
void NoLeader(AHero &H, int32 N) { H.Leader = nullptr; Load(N); } // is None invariant
void Leader(AHero &H, int32 N) { H.Leader = &H; Load(N); } // is Basic
void Pointee(AHero &H, int32 N) { H.Leader.Handle->Gold = -1; Load(N); } // is None invariant
void Gap(AHero &H, int32 N) { H.Party.push_back(nullptr); Load(N); } // is None invariant
void NoGap(AHero &H, int32 N) { H.Party.push_back(&H); Load(N); } // is Basic
void Hole(AHero &H, int32 N) { H.Party[0] = nullptr; Load(N); } // is None invariant
void Emptied(AHero &H, int32 N) { H.Party.clear(); Load(N); } // is Basic
void NullValue(AHero &H, int32 N) { H.ById[1] = nullptr; Load(N); } // is None invariant
void ZeroKey(AHero &H, int32 N) { H.ById[0] = &H; Load(N); } // is Basic
void NoId(AHero &H, int32 N) { H.Id = INDEX_NONE; Load(N); } // is None invariant
void OddId(AHero &H, int32 N) { H.Id = -2; Load(N); } // is Basic
void Overdrawn(AHero &H, int32 N) { H.Gold -= N; if (H.Gold < 0) throw N; } // is None invariant
void Broke(AHero &H, int32 N) { H.Gold = 0; Load(N); } // is Basic
void Spent(AHero &H, int32 N) { H.Gold -= N; Load(N); } // is Basic
void Stopped(AHero &H, int32 N) { H.Speed = 0.f; Load(N); } // is None invariant
void Slow(AHero &H, int32 N) { H.Speed = 0.5f; Load(N); } // is Basic
void Restarted(AHero &H, int32 N) { H.Speed = -1.f; H.Speed = 2.f; Load(N); } // is Basic
void Credit(AHero &H, int32 N) { H.Debt = 1; Load(N); } // is None invariant
void Even(AHero &H, int32 N) { H.Debt = 0; Load(N); } // is Basic
void Surfaced(AHero &H, int32 N) { H.Depth = 0; Load(N); } // is None invariant
void Dived(AHero &H, int32 N) { H.Depth = -1; Load(N); } // is Basic
void OpenEnd(AHero &H, int32 N) { H.Health = 100; Load(N); } // is None invariant
void ClosedEnd(AHero &H, int32 N) { H.Health = 1; Load(N); } // is Basic
void CheckedLate(AHero &H, int32 N) { H.Health = N; Load(N); } // is None invariant
void Nameless(AHero &H, int32 N) { H.Tag = NAME_None; Load(N); } // is None invariant
void Named(AHero &H, int32 N) { H.Tag = TEXT("hero"); Load(N); } // is Basic
void Unready(AHero &H, int32 N) { H.bReady = false; Load(N); } // is None invariant
void Ready(AHero &H, int32 N) { H.bReady = true; Load(N); } // is Basic
void Busy(AHero &H, int32 N) { H.bBusy = true; Load(N); } // is None invariant
void Idle(AHero &H, int32 N) { H.bBusy = false; Load(N); } // is Basic
void Unmarked(AHero &H, int32 N) { H.Clip = -1; H.Plain = -1; Load(N); } // is Basic
void Apart(AHero &H, int32 N) { H.Ammo = N; Load(N); H.Clip = N; } // is None out-of-sync
void Together(AHero &H, int32 N) { H.Ammo = N; H.Clip = N; Load(N); } // is Basic
void Shifted(AHero &H, int32 N) { H.From = N; Load(N); H.To = N; } // is None out-of-sync
void Caller(AHero &H, int32 N) { NoId(H, N); } // is None callee
void Repairs(AHero &H, int32 N) { try { NoId(H, N); } catch (...) { H.Id = 7; throw; } } // is Basic
void RepairsFloat(AHero &H, int32 N) { try { Stopped(H, N); } catch (...) { H.Speed = 1.f; throw; } } // is Basic
void OwnCopy(int32 N) { AHero H; H.Id = -1; Load(N); } // is Strong

void Contracts(AHero &H) { H.Plain = 1; LG_PRECOND(H.Id) LG_ARCHCOND(H.Gold) LG_CLASS_INVARIANTS(&H) } // is NoThrow
void Scoped(AHero &H) { LG_SCOPE_POSTCOND(H.Plain) H.Plain = 1; } // is NoThrow
void Promised(AHero &H, int32 N, int32 M) { LG_PRECOND(N >= 0) H.Gold = N; Load(M); } // is Basic
void Guarded(AHero &H, int32 N, int32 M) { LG_PRECOND(M) H.Id = -1; Load(N); } // is None invariant
void Ensured(AHero &H, int32 N, int32 M) { H.Gold -= M; LG_POSTCOND(H.Gold >= 0) Load(N); } // is Basic
void PromisedSet(AHero &H, AHero *P, int32 N) { H.Friend = P; LG_INVARIANT(P) Load(N); } // is Basic
void Condition(int32 N) { LG_PRECOND((Load(N), true)) } // is Strong
bool Domain(int32 N) { LG_DOMAIN_CHECK_RET(N > 0, Warning, false) return true; } // is NoThrow
void GoesOn(AHero &H, int32 N) { LG_DOMAIN_ERROR(TEXT("%d"), N); H.Plain = N; Load(N); } // is Basic
void ReportsOnly(int32 N) { LG_DOMAIN_ERROR(TEXT("%d"), N); Load(N); } // is Strong
