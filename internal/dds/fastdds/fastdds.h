// Raw CDR readers and writers on Fast DDS. A null or false result is a failure, which Fast DDS logs.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct fastdds_participant fastdds_participant;
typedef struct fastdds_reader fastdds_reader;
typedef struct fastdds_writer fastdds_writer;

typedef struct {
  uint8_t bytes[16];
} fastdds_guid;

typedef struct {
  fastdds_guid client;
  int64_t sequence;
} fastdds_identity;

typedef struct {
  uint32_t domain, socket_buffer, local_participants;
  int64_t announcement;  // nanoseconds; zero keeps the default
  bool use_profile, multicast, loopback, alone;
  const char *peers;  // IPv4 addresses between spaces
  const char *user_data;
} fastdds_config;

typedef struct {
  const char *name, *type, *user_data;
  bool reliable, latched;
  int32_t depth;
  int64_t lifespan;
} fastdds_topic;

typedef struct {
  fastdds_guid guid;
  const char *topic, *type, *user_data;
  bool alive, writer, reliable, latched;
} fastdds_endpoint;

typedef struct {
  const uint8_t *data;
  uint32_t size;
  fastdds_guid writer;
  int64_t sent;
  fastdds_identity related;
} fastdds_sample;

// Each owner is a Go handle, which the callbacks in callbacks.go get back.
fastdds_participant *fastdds_open(const fastdds_config *config, uintptr_t owner, fastdds_guid *guid);
void fastdds_close(fastdds_participant *participant);

fastdds_reader *fastdds_open_reader(fastdds_participant *, const fastdds_topic *, uintptr_t owner, fastdds_guid *guid);
void fastdds_close_reader(fastdds_reader *reader);

fastdds_writer *fastdds_open_writer(fastdds_participant *, const fastdds_topic *, uintptr_t owner, fastdds_guid *guid);
bool fastdds_write(fastdds_writer *writer, const uint8_t *data, uint32_t size, fastdds_identity related);
void fastdds_flush(fastdds_writer *writer, int64_t timeout);
void fastdds_close_writer(fastdds_writer *writer);

#ifdef __cplusplus
}
#endif
