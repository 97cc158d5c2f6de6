# The FOnline engine's calls that come in pairs, and those of the libraries that it uses.

pairs:
  # The engine
  - {acquire: '(fo::)?SpriteManager::EnableScissor', release: '(fo::)?SpriteManager::DisableScissor'}
  - {acquire: '(fo::)?I?AppRender::EnableScissor', release: '(fo::)?I?AppRender::DisableScissor'}
  - {acquire: '(fo::)?\w+::LockForPropertyAccess', release: '(fo::)?\w+::UnlockForPropertyAccess'}
  - {acquire: '(fo::)?NetOutBuffer::StartMsg', release: '(fo::)?NetOutBuffer::EndMsg'}
  # An object is off the hexes only while it moves.
  - {acquire: '(fo::)?MapView::RemoveItemFromField', release: '(fo::)?MapView::AddItemToField'}
  - {acquire: '(fo::)?MapView::RemoveCritterFromField', release: '(fo::)?MapView::AddCritterToField'}
  - {acquire: '(fo::)?Map::RemoveCritterFromField', release: '(fo::)?Map::AddCritterToField'}
  # The renderers
  - {acquire: '(fo::)?AllocateBuffer', release: '(fo::)?(vkDestroyBuffer|DestroyBufferSafe)'}
  - {acquire: '(fo::)?MapTransferBuffer', release: 'SDL_UnmapGPUTransferBuffer'}
  - {acquire: 'ID3D11DeviceContext::Map', release: 'ID3D11DeviceContext::Unmap'}
  - {acquire: '(fo_)?glCreateShader', release: '(fo_)?glDeleteShader'}
  # The GUI
  - {acquire: 'ImGui::PushItemWidth', release: 'ImGui::PopItemWidth'}
  - {acquire: 'ImGui::PushTextWrapPos', release: 'ImGui::PopTextWrapPos'}
  - {acquire: 'ImGui::BeginDisabled', release: 'ImGui::EndDisabled'}
  - {acquire: 'ImGui::BeginGroup', release: 'ImGui::EndGroup'}
  - {acquire: 'ImGui::Begin(Item)?Tooltip', release: 'ImGui::EndTooltip', if_true: true}
  # Scripts
  - {acquire: 'AngelScript::asIScriptContext::PushState', release: 'AngelScript::asIScriptContext::PopState'}
  - {acquire: '(fo::)?AngelScriptContextManager::(Request|Prepare)Context', release: '(fo::)?AngelScriptContextManager::ReturnContext'}
  # The database drivers
  - {acquire: 'bson_init(_from_json)?', release: 'bson_destroy'}
  - {acquire: 'bson_as_\w*json', release: 'bson_free'}
  - {acquire: 'mongoc_(collection_find|database_find_collections)_with_opts', release: 'mongoc_cursor_destroy'}
