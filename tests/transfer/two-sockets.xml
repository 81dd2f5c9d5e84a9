<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE topology SYSTEM "hwloc2.dtd">
<topology version="2.0">
  <object type="Machine" os_index="0" cpuset="0xf" complete_cpuset="0xf" nodeset="0x5" complete_nodeset="0x5" allowed_cpuset="0xf" allowed_nodeset="0x5">
    <object type="Package" os_index="0" cpuset="0x3" complete_cpuset="0x3" nodeset="0x1" complete_nodeset="0x1">
      <object type="NUMANode" os_index="0" cpuset="0x3" complete_cpuset="0x3" nodeset="0x1" complete_nodeset="0x1" local_memory="1073741824"/>
      <object type="PU" os_index="0" cpuset="0x1" complete_cpuset="0x1" nodeset="0x1" complete_nodeset="0x1"/>
      <object type="PU" os_index="1" cpuset="0x2" complete_cpuset="0x2" nodeset="0x1" complete_nodeset="0x1"/>
      <object type="Bridge" bridge_type="0-1" depth="0" bridge_pci="0000:[3b-3b]">
        <object type="PCIDev" pci_busid="0000:3b:00.0" pci_type="0302 [10de:2330] [10de:16c1] a1" pci_link_speed="63"/>
      </object>
    </object>
    <object type="Package" os_index="1" cpuset="0xc" complete_cpuset="0xc" nodeset="0x4" complete_nodeset="0x4">
      <object type="NUMANode" os_index="2" cpuset="0xc" complete_cpuset="0xc" nodeset="0x4" complete_nodeset="0x4" local_memory="1073741824"/>
      <object type="PU" os_index="2" cpuset="0x4" complete_cpuset="0x4" nodeset="0x4" complete_nodeset="0x4"/>
      <object type="PU" os_index="3" cpuset="0x8" complete_cpuset="0x8" nodeset="0x4" complete_nodeset="0x4"/>
      <object type="Bridge" bridge_type="0-1" depth="0" bridge_pci="0000:[d8-d8]">
        <object type="PCIDev" pci_busid="0000:d8:00.0" pci_type="0302 [10de:2330] [10de:16c1] a1" pci_link_speed="63"/>
      </object>
    </object>
    <object type="Bridge" bridge_type="0-1" depth="0" bridge_pci="0000:[e0-e0]">
      <object type="PCIDev" pci_busid="0000:e0:00.0" pci_type="0302 [10de:2330] [10de:16c1] a1" pci_link_speed="63"/>
    </object>
  </object>
</topology>
