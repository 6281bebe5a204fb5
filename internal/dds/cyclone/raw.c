#include "raw.h"

#include <dds/ddsi/q_radmin.h>
#include <stdlib.h>
#include <string.h>

// Cyclone reads samples in whole 4-byte words, so the bytes are padded with zeros.
static raw_sample *allocate(const struct ddsi_sertype *type, enum ddsi_serdata_kind kind, size_t size) {
  size_t padding = -size % 4;
  raw_sample *sample = malloc(sizeof *sample + size + padding);
  if (sample == NULL) return NULL;
  ddsi_serdata_init(&sample->base, type, kind);
  sample->size = (uint32_t)(size + padding);
  memset(sample->bytes + size, 0, padding);
  return sample;
}

// Fragments come in order and without gaps, but may overlap.
static struct ddsi_serdata *from_fragments(const struct ddsi_sertype *type, enum ddsi_serdata_kind kind,
                                           const struct nn_rdata *fragment, size_t size) {
  raw_sample *sample = allocate(type, kind, size);
  if (sample == NULL) return NULL;
  for (size_t filled = 0; fragment != NULL; fragment = fragment->nextfrag) {
    size_t end = fragment->maxp1 < size ? fragment->maxp1 : size;
    if (end <= filled) continue;
    const unsigned char *payload = NN_RMSG_PAYLOADOFF(fragment->rmsg, NN_RDATA_PAYLOAD_OFF(fragment));
    memcpy(sample->bytes + filled, payload + (filled - fragment->min), end - filled);
    filled = end;
  }
  return &sample->base;
}

static struct ddsi_serdata *from_vectors(const struct ddsi_sertype *type, enum ddsi_serdata_kind kind,
                                         ddsrt_msg_iovlen_t count, const ddsrt_iovec_t *vectors, size_t size) {
  raw_sample *sample = allocate(type, kind, size);
  if (sample == NULL) return NULL;
  for (size_t i = 0, filled = 0; i < (size_t)count && filled < size; i++) {
    size_t length = vectors[i].iov_len < size - filled ? vectors[i].iov_len : size - filled;
    memcpy(sample->bytes + filled, vectors[i].iov_base, length);
    filled += length;
  }
  return &sample->base;
}

// The type has no key, so every key is the same empty sample.
static struct ddsi_serdata *empty_key(const struct ddsi_sertype *type) {
  return (struct ddsi_serdata *)allocate(type, SDK_KEY, 0);
}

static struct ddsi_serdata *from_keyhash(const struct ddsi_sertype *type, const struct ddsi_keyhash *hash) {
  return empty_key(type);
}

static struct ddsi_serdata *from_sample(const struct ddsi_sertype *type, enum ddsi_serdata_kind kind, const void *sample) {
  if (kind == SDK_KEY) return empty_key(type);
  const ddsrt_iovec_t *bytes = sample;
  return from_vectors(type, kind, 1, bytes, bytes->iov_len);
}

static struct ddsi_serdata *to_untyped(const struct ddsi_serdata *data) {
  struct ddsi_serdata *key = empty_key(data->type);
  if (key != NULL) key->type = NULL;
  return key;
}

static uint32_t get_size(const struct ddsi_serdata *data) { return ((const raw_sample *)data)->size; }

static void copy_out(const struct ddsi_serdata *data, size_t offset, size_t size, void *out) {
  memcpy(out, ((const raw_sample *)data)->bytes + offset, size);
}

static struct ddsi_serdata *lend(const struct ddsi_serdata *data, size_t offset, size_t size, ddsrt_iovec_t *out) {
  *out = (ddsrt_iovec_t){.iov_base = ((raw_sample *)data)->bytes + offset, .iov_len = size};
  return ddsi_serdata_ref(data);
}

static void take_back(struct ddsi_serdata *data, const ddsrt_iovec_t *lent) { ddsi_serdata_unref(data); }
static void free_data(struct ddsi_serdata *data) { free(data); }
static bool equal_keys(const struct ddsi_serdata *a, const struct ddsi_serdata *b) { return true; }
static void get_keyhash(const struct ddsi_serdata *data, struct ddsi_keyhash *out, bool md5) { memset(out, 0, sizeof *out); }

static size_t print(const struct ddsi_sertype *type, const struct ddsi_serdata *data, char *out, size_t size) {
  return (size_t)snprintf(out, size, "%u bytes", get_size(data));
}

static void free_type(struct ddsi_sertype *type) {
  ddsi_sertype_fini(type);
  free(type);
}

// Cyclone has already compared the names, and there is nothing else to a raw type.
static bool equal_types(const struct ddsi_sertype *a, const struct ddsi_sertype *b) { return true; }
static uint32_t hash_type(const struct ddsi_sertype *type) { return 0; }

// Samples are only ever taken as bytes, so none is allocated; a reader that is deleted still frees its loan.
static void free_samples(const struct ddsi_sertype *type, void **samples, size_t count, dds_free_op_t op) {}

static const struct ddsi_serdata_ops data_ops = {
    .eqkey = equal_keys,
    .get_size = get_size,
    .from_ser = from_fragments,
    .from_ser_iov = from_vectors,
    .from_keyhash = from_keyhash,
    .from_sample = from_sample,
    .to_ser = copy_out,
    .to_ser_ref = lend,
    .to_ser_unref = take_back,
    .to_untyped = to_untyped,
    .free = free_data,
    .print = print,
    .get_keyhash = get_keyhash,
};

static const struct ddsi_sertype_ops type_ops = {
    .version = ddsi_sertype_v0,
    .free = free_type,
    .free_samples = free_samples,
    .equal = equal_types,
    .hash = hash_type,
};

struct ddsi_sertype *raw_type(const char *name) {
  struct ddsi_sertype *type = calloc(1, sizeof *type);
  if (type != NULL) ddsi_sertype_init_flags(type, name, &type_ops, &data_ops, DDSI_SERTYPE_FLAG_TOPICKIND_NO_KEY);
  return type;
}
