#pragma once
#include "Lifeguard.h"

namespace Game {
struct FBoot {
    static constexpr const TCHAR *ChecklistName = TEXT("Boot");
    static constexpr const TCHAR *Play = TEXT("play");
    static constexpr const TCHAR *Read = TEXT("read");
    static constexpr const TCHAR *Spawn = TEXT("spawn");
    static constexpr std::array<const TCHAR *, 3> Steps = {Read, /* Play, */ Spawn, Play};
};
struct FQuit {
    static constexpr const TCHAR *ChecklistName = TEXT("Quit");
    static constexpr const TCHAR *Save = TEXT("save");
    static constexpr const TCHAR *Close = TEXT("close");
    static constexpr std::array Steps{Save, Close};
};
}
using Game::FBoot;
using Game::FQuit;
