# The FOnline engine's tables, links and caches that change together.

functions:
  # A map view's lists and its hexes go together here, so emptying the lists begins no update.
  - {match: '(fo::)?MapView::OnDestroySelf', mutates: [this]}

invariants:
  # Metadata
  - name: a qualified enum name belongs to a registered enum
    fields: ['(fo::)?EngineMetadata::_enumsFullName', '(fo::)?EngineMetadata::_enumsUnderlyingType']
  - name: every enum has a base type
    fields: ['(fo::)?EngineMetadata::_enums']
    calls: ['(fo::)?EngineMetadata::RegisterBaseType']
  - name: a value type's size covers the fields of its layout
    fields: ['(fo::)?StructLayoutDesc::Fields', '(fo::)?StructLayoutDesc::Size']
  - name: a value type that has a size has a layout
    fields: ['(fo::)?StructLayoutDesc::Size', '(fo::)?BaseTypeDesc::StructLayout']
  # The client
  - name: a map view's items are both listed and indexed
    fields: ['(fo::)?MapView::_items', '(fo::)?MapView::_itemsMap']
  - name: a map view's items stand on its hexes
    fields: ['(fo::)?MapView::_items']
    calls: ['(fo::)?MapView::(AddItemTo|RemoveItemFrom)Field']
  - name: a map view's critters stand on its hexes
    fields: ['(fo::)?MapView::_critters']
    calls: ['(fo::)?MapView::(AddCritterTo|RemoveCritterFrom)Field']
  - name: a model sprite has a place of its size in an atlas
    fields: ['(fo::)?ModelSprite::_atlasNode', '(fo::)?Sprite::_size']
  - name: a render target has the size of its texture
    fields: ['(fo::)?RenderTarget::_texture', '(fo::)?RenderTarget::_size']
  - name: a file that counts as processed has been loaded
    fields: ['(fo::)?ModelManager::_processedFiles', '(fo::)?ModelManager::_loadedModels']
  - name: bytes that count as pending are in a pending packet
    fields: ['(fo::)?UdpOrderedChannel::_pendingBytes', '(fo::)?UdpOrderedChannel::_pendingPackets']
  # The server
  - name: a map's critters are both listed and indexed
    fields: ['(fo::)?Map::_crittersMap', '(fo::)?Map::_critters']
  - name: a map's critters stand on its hexes
    fields: ['(fo::)?Map::_critters']
    calls: ['(fo::)?Map::(AddCritterTo|RemoveCritterFrom)Field']
  - name: a map's stored critter ids are those of its critters
    fields: ['(fo::)?Map::_critters']
    calls: ['(fo::)?MapProperties::SetCritterIds']
  - name: a map's stored item ids are those of its items
    fields: ['(fo::)?Map::_items']
    calls: ['(fo::)?MapProperties::SetItemIds']
  - name: a container's stored item ids are those of its items
    fields: ['(fo::)?Item::_innerItems']
    calls: ['(fo::)?ItemProperties::SetInnerItemIds']
  - name: a location's stored map ids are those of its maps
    fields: ['(fo::)?Location::_locMaps']
    calls: ['(fo::)?LocationProperties::SetMapIds']
  - name: a location's maps point back at it
    fields: ['(fo::)?Location::_locMaps']
    calls: ['(fo::)?Map::SetLocation']
  - name: a critter and its player point at each other
    fields: ['(fo::)?Critter::_player']
    calls: ['(fo::)?Player::SetControlledCritter']
  - name: an attached critter names its master
    fields: ['(fo::)?Critter::_attachedCritters']
    calls: ['(fo::)?CritterProperties::SetAttachMaster']
  - name: a spectator is listed by the map that it views
    fields: ['(fo::)?Player::_viewMapTarget']
    calls: ['(fo::)?Map::AddSpectatorPlayer']
  - name: the reserve of entity ids is stored
    fields: ['(fo::)?EntityManager::_persistedEntityId']
    calls: ['(fo::)?GameProperties::SetLastEntityId']
  - name: the update files have their description
    fields: ['(fo::)?UpdaterBackend::_commonUpdateFiles', '(fo::)?UpdaterBackend::_commonUpdateFilesDesc']
  # The renderers
  - name: the projection is that of the current render target
    fields: ['(fo::)?\w+_Renderer::Context::Cur(rent)?RenderTarget', '(fo::)?\w+_Renderer::Context::ProjMatrix']
  - name: the cached render target is the bound framebuffer
    fields: ['(fo::)?OpenGL_Renderer::Context::BaseFrameBufObjBinded', '(fo::)?OpenGL_Renderer::Context::CurrentRenderTarget']
  - name: the window being rendered is the render target
    fields: ['(fo::)?Application::_currentRenderingWindow']
    calls: ['(fo::)?AppRender::SetRenderTarget']
  - name: a swapchain has its framebuffers
    fields: ['(fo::)?Vulkan_Renderer::Context::Swapchain', '(fo::)?Vulkan_Renderer::Context::Framebuffers']
  - name: a pooled buffer that has a capacity is mapped
    fields: ['(fo::)?VulkanPooledBuffer::Capacity', '(fo::)?VulkanPooledBuffer::Mapped']
