# The names that the checks of the fonline pack look for: see docs/packs/fonline-checks.md.
checks:
  needless-rollback: warning
  incidental-noexcept: warning
  noexcept-mismatch: warning

verifies: ['FO_VERIFY_AND_THROW']

bindings:
  # The _EXT forms cast to a signature that they spell out, which drops the noexcept.
  - macros: ['FO_SCRIPT_(FUNC|FUNC_THIS|METHOD|GENERIC)']
    markers: ['FO_SCRIPT_API']

preconditions:
  - macro: FO_VALIDATE_ENTITY
    classes: ['(fo::)?(ServerEntity|Critter|Item|Map|Location|Player)']
    flag: NOT_DESTROYING
    # What an entity's destruction has to take apart.
    children:
      - '(fo::)?Critter::_(invItems|attachedCritters|visibleCr(WhoSeeMe)?(Map)?)'
      - '(fo::)?Item::_innerItems'
      - '(fo::)?Map::_(critters|crittersMap|items|itemsMap|spectatorPlayers)'
      - '(fo::)?Location::_locMaps'
    added_by:
      - '(fo::)?vec_add_unique_value'
      - '.*::(push_(back|front)|emplace_(back|front)|insert|insert_or_assign|try_emplace)'
      - '(?!std::optional::).*::emplace'

teardown: ['(fo::)?(\w+::)*(Destroy|Unload|Shutdown)\w*']

events:
  - fire: ['(fo::)?(EntityEventWrapper::Fire|\w+::FireEvent)']
    entities: ['(fo::)?ServerEntity']
    # A player loses its critter before it is destroyed, so the engine tests a player by its critter.
    alive: ['(fo::)?Entity::IsDestroy(ed|ing)', '(fo::)?Player::GetControlledCritter']
    # A destroyed entity that someone holds still has its identity and its engine.
    safe:
      - '(fo::)?\w+::(GetId|GetName|GetProtoId|GetTypeName|GetEngine|AddRef|Release|_engine)'
      # These accept a destroyed entity.
      - '(fo::)?(ignore_unused|ValidateEntityAccess|EntityEventWrapper::Fire)'
