// Raw CDR readers and writers on Cyclone DDS. Negative results are Cyclone's return codes.
#pragma once

#include <dds/dds.h>

typedef struct {
  const char *name, *type, *user_data;
  bool reliable, latched;
  int32_t depth;
  dds_duration_t lifespan;
} cyclone_topic;

typedef struct {
  dds_guid_t guid;
  dds_instance_handle_t handle;
  const char *topic, *type, *user_data;
  bool alive, writer, reliable, latched;
} cyclone_endpoint;

// Each owner is a Go handle, which the callbacks in callbacks.go get back.
dds_entity_t cyclone_participant(dds_domainid_t domain, const char *user_data, uintptr_t owner);
dds_entity_t cyclone_writer(dds_entity_t participant, const cyclone_topic *topic, uintptr_t owner);
dds_entity_t cyclone_reader(dds_entity_t participant, const cyclone_topic *topic, uintptr_t owner);
dds_return_t cyclone_write(dds_entity_t writer, void *data, size_t size);
void cyclone_close(dds_entity_t endpoint);
