# The FOnline engine's data that belongs together, and the calls that come in pairs. docs/packs/fonline.md explains it.

functions:
  - {match: '(fo::)?DestroyObject', frees: [arg2]}
  # An undo or redo step edits the map, and can fail as any edit can.
  - {match: '(fo::)?MapperEngine::UndoOp::(Undo|Redo)', effect: basic}

pairs:
  # Rendering
  - {acquire: '(fo::)?RenderTargetManager::PushRenderTarget', release: '(fo::)?RenderTargetManager::PopRenderTarget'}
  - {acquire: '(fo_)?glBindFramebuffer', release: '(fo_)?glBindFramebuffer'}
  # The GUI
  - {acquire: 'ImGui::BeginListBox', release: 'ImGui::EndListBox', if_true: true}
  - {acquire: 'ImGui::Begin(Main)?MenuBar', release: 'ImGui::End(Main)?MenuBar', if_true: true}
  - {acquire: 'ImGui::BeginTabBar', release: 'ImGui::EndTabBar', if_true: true}
  - {acquire: 'ImGui::BeginTabItem', release: 'ImGui::EndTabItem', if_true: true}
  - {acquire: 'ImGui::BeginPopup\w*', release: 'ImGui::EndPopup', if_true: true}
  # Scripts
  - {acquire: 'AngelScript::asIScriptEngine::SetDefaultNamespace', release: 'AngelScript::asIScriptEngine::SetDefaultNamespace', release_with: '.*\(""\).*'}
  # Threads use what their task has captured until they are joined.
  - {acquire: '(fo::)?run_(thread|async)', release: '(fo::)?thread::join|std::future::(get|wait)', lends: [arg1, arg2]}
  # The database driver
  - {acquire: 'mongoc_client_get_database', release: 'mongoc_database_destroy'}
  - {acquire: 'mongoc_uri_new\w*', release: 'mongoc_uri_destroy'}

invariants:
  - name: a flag that says work is due is cleared only once the work is done
    fields: ['(fo::)?[\w:]+::(\w*(Changed|Dirty)|_(rebuild|need|force|dirty)\w*)']
    dirty: true
  - name: a buffer's counts describe its arrays
    fields: ['(fo::)?RenderDrawBuffer::Vertices3D', '(fo::)?RenderDrawBuffer::VertCount']
    inferred: ['(fo::)?RenderDrawBuffer::VertCount']
  - name: a map's critters are both listed and indexed
    fields: ['(fo::)?MapView::_critters', '(fo::)?MapView::_crittersMap']
  - name: the backend draws to the top of the stack of render targets
    fields: ['(fo::)?RenderTargetManager::_rtStack']
    calls: ['(fo::)?\w+::SetRenderTarget']
  - name: the active offscreen surfaces are on the stack of render targets
    fields: ['(fo::)?ClientEngine::ActiveOffscreenSurfaces']
    calls: ['(fo::)?RenderTargetManager::(Push|Pop)RenderTarget']
  - name: every registered type has a base type
    fields: ['(fo::)?EngineMetadata::_(entityTypes|fixedTypes|structLayouts|refTypes)']
    calls: ['(fo::)?EngineMetadata::RegisterBaseType']
  - name: every holder entry has its property
    fields: ['(fo::)?EntityTypeDesc::HolderEntries']
    calls: ['(fo::)?PropertyRegistrator::RegisterProperty']
  - name: the serialised copy of an instance is current or marked stale
    fields: ['(fo::)?DynamicRefTypeInstance::_props', '(fo::)?DynamicRefTypeInstance::_cachedRawDataDirty']
  - name: a critter's stored item ids are those of its inventory
    fields: ['(fo::)?Critter::_invItems']
    calls: ['(fo::)?CritterProperties::SetItemIds']
  - name: a Vulkan image has its view
    fields: ['(fo::)?Vulkan_Texture::TextureImage', '(fo::)?Vulkan_Texture::TextureImageView']
  - name: a Vulkan depth image has its view
    fields: ['(fo::)?Vulkan_Texture::DepthImage', '(fo::)?Vulkan_Texture::DepthImageView']
  - name: a message is marked closed only once its header is complete
    fields: ['(fo::)?NetOutBuffer::_msgStarted']
    dirty: true
  - name: a property that a table lists is owned by its registrator
    fields:
      - '(fo::)?PropertyRegistrator::_(registeredComponents|registeredPropertiesLookup|propertyGroups|(data|text|hash|complex)Properties)'
      - '(fo::)?PropertyRegistrator::_registeredProperties'
  - name: a request to synchronise has its context
    fields: ['(fo::)?ServerEngine::_syncRequest', '(fo::)?ServerEngine::ExternalLockSyncCtx|(fo::)?ExternalLockSyncCtx']
  - name: a queued task has a worker to run it
    fields: ['(fo::)?Pool::Pending']
    calls: ['(fo::)?spawn_pool_worker']
