// A Cyclone DDS type whose samples are opaque bytes.
#pragma once

#include <dds/ddsi/ddsi_serdata.h>
#include <dds/ddsi/ddsi_sertype.h>

typedef struct {
  struct ddsi_serdata base;
  uint32_t size;
  unsigned char bytes[];
} raw_sample;

struct ddsi_sertype *raw_type(const char *name);
