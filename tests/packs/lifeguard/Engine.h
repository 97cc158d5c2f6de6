// Our own stand-in for the few macros and types of Unreal Engine that the cases use.
#pragma once
#include <array>
#include <map>
#include <stdexcept>
#include <vector>

using TCHAR = char;
using int32 = int;
#define TEXT(Text) Text
#define UCLASS(...)
#define UPROPERTY(...)
#define UFUNCTION(...)
#define GENERATED_BODY()
#define GAME_API
enum { INDEX_NONE = -1 };
enum EName { NAME_None };

// As in the engine, a failed check is not declared noreturn.
bool CheckFailed(const TCHAR *Format, ...);
#define checkf(Condition, ...) { if (!(Condition)) { CheckFailed(__VA_ARGS__); } }

struct FString {
    FString();
    FString(const TCHAR *Text);
    ~FString();
    const TCHAR *operator*() const;
    static FString Printf(const TCHAR *Format, ...);
};

struct FName {
    FName() {}
    FName(EName Known) : Index(Known) {}
    FName(const TCHAR *Text) noexcept;
    bool operator==(const FName &) const = default;
    FString ToString() const;
    int32 Index = 0;
    int32 Number = 0;
};

struct UObject {
    virtual ~UObject() = default;
};

template <class T> struct TObjectPtr {
    TObjectPtr &operator=(T *Other) { Handle = Other; return *this; }
    T *Handle = nullptr;
};

template <class F> struct TExitGuard {
    F Function;
    ~TExitGuard() { Function(); }
};
struct FExitSyntax {
    template <class F> TExitGuard<F> operator+(F &&Function) { return {static_cast<F &&>(Function)}; }
};
#define JOIN_NOW(A, B) A##B
#define JOIN(A, B) JOIN_NOW(A, B)
#define ON_SCOPE_EXIT const auto JOIN(Guard, __LINE__) = FExitSyntax() + [&]()

inline void Load(int32 Size)
{
    if (Size > 99) throw Size;
}
