#include "cyclone.h"

#include <string.h>

#include "_cgo_export.h"
#include "raw.h"

static void report_endpoints(dds_entity_t reader, uintptr_t owner, bool writers) {
  dds_sample_info_t info;
  for (void *loan = NULL; dds_take(reader, &loan, &info, 1, 1) > 0; loan = NULL) {
    const dds_builtintopic_endpoint_t *found = loan;
    cyclone_endpoint endpoint = {.guid = found->key, .handle = info.instance_handle, .writer = writers};
    void *user_data = NULL;
    endpoint.alive = info.valid_data && info.instance_state == DDS_IST_ALIVE;
    if (endpoint.alive) {
      dds_reliability_kind_t reliability = DDS_RELIABILITY_BEST_EFFORT;
      dds_durability_kind_t durability = DDS_DURABILITY_VOLATILE;
      size_t size;
      dds_qget_reliability(found->qos, &reliability, NULL);
      dds_qget_durability(found->qos, &durability);
      dds_qget_userdata(found->qos, &user_data, &size);  // a copy, which ends in a NUL
      endpoint.topic = found->topic_name;
      endpoint.type = found->type_name;
      endpoint.user_data = user_data;
      endpoint.reliable = reliability == DDS_RELIABILITY_RELIABLE;
      endpoint.latched = durability != DDS_DURABILITY_VOLATILE;
    }
    cycloneDiscovered(owner, &endpoint);
    dds_free(user_data);
    dds_return_loan(reader, &loan, 1);
  }
}

static void on_writers(dds_entity_t reader, void *owner) { report_endpoints(reader, (uintptr_t)owner, true); }
static void on_readers(dds_entity_t reader, void *owner) { report_endpoints(reader, (uintptr_t)owner, false); }

static void on_data(dds_entity_t reader, void *owner) {
  struct ddsi_serdata *data;
  dds_sample_info_t info;
  while (dds_takecdr(reader, &data, 1, &info, DDS_ANY_STATE) > 0) {
    raw_sample *sample = (raw_sample *)data;
    if (info.valid_data) {
      cycloneReceived((uintptr_t)owner, sample->bytes, sample->size, info.publication_handle, info.source_timestamp);
    }
    ddsi_serdata_unref(data);
  }
}

static void on_matched(dds_entity_t writer, const dds_publication_matched_status_t status, void *owner) {
  cycloneMatched((uintptr_t)owner, status.last_subscription_handle, status.current_count_change > 0);
}

static dds_entity_t listen_to(dds_entity_t participant, dds_entity_t topic, const dds_qos_t *qos,
                              dds_on_data_available_fn callback, uintptr_t owner) {
  dds_listener_t *listener = dds_create_listener((void *)owner);
  dds_lset_data_available(listener, callback);
  dds_entity_t reader = dds_create_reader(participant, topic, qos, listener);
  dds_delete_listener(listener);
  return reader;
}

dds_entity_t cyclone_participant(dds_domainid_t domain, const char *user_data, uintptr_t owner) {
  dds_qos_t *qos = dds_create_qos();
  dds_qset_userdata(qos, user_data, strlen(user_data));
  dds_entity_t participant = dds_create_participant(domain, qos, NULL);
  dds_delete_qos(qos);
  if (participant < 0) return participant;
  dds_entity_t writers = listen_to(participant, DDS_BUILTIN_TOPIC_DCPSPUBLICATION, NULL, on_writers, owner);
  dds_entity_t readers = listen_to(participant, DDS_BUILTIN_TOPIC_DCPSSUBSCRIPTION, NULL, on_readers, owner);
  return writers < 0 ? writers : readers < 0 ? readers : participant;
}

static dds_qos_t *create_qos(const cyclone_topic *topic) {
  dds_qos_t *qos = dds_create_qos();
  dds_qset_reliability(qos, topic->reliable ? DDS_RELIABILITY_RELIABLE : DDS_RELIABILITY_BEST_EFFORT, 0);
  dds_qset_durability(qos, topic->latched ? DDS_DURABILITY_TRANSIENT_LOCAL : DDS_DURABILITY_VOLATILE);
  dds_qset_history(qos, DDS_HISTORY_KEEP_LAST, topic->depth);
  // This history, not the one above, decides how much a late reader gets.
  dds_qset_durability_service(qos, 0, DDS_HISTORY_KEEP_LAST, topic->depth, DDS_LENGTH_UNLIMITED,
                              DDS_LENGTH_UNLIMITED, DDS_LENGTH_UNLIMITED);
  dds_qset_writer_data_lifecycle(qos, false);
  if (topic->lifespan > 0) dds_qset_lifespan(qos, topic->lifespan);
  dds_qset_userdata(qos, topic->user_data, strlen(topic->user_data));
  return qos;
}

static dds_entity_t create_endpoint(dds_entity_t participant, const cyclone_topic *topic, uintptr_t owner, bool writer) {
  struct ddsi_sertype *type = raw_type(topic->type);
  if (type == NULL) return DDS_RETCODE_OUT_OF_RESOURCES;
  dds_entity_t handle = dds_create_topic_sertype(participant, topic->name, &type, NULL, NULL, NULL);
  if (handle < 0) {
    ddsi_sertype_free(type);
    return handle;
  }
  dds_qos_t *qos = create_qos(topic);
  dds_entity_t endpoint;
  if (writer) {
    dds_listener_t *listener = dds_create_listener((void *)owner);
    dds_lset_publication_matched(listener, on_matched);
    endpoint = dds_create_writer(participant, handle, qos, listener);
    dds_delete_listener(listener);
  } else {
    endpoint = listen_to(participant, handle, qos, on_data, owner);
  }
  dds_delete_qos(qos);
  if (endpoint < 0) dds_delete(handle);
  return endpoint;
}

dds_entity_t cyclone_writer(dds_entity_t participant, const cyclone_topic *topic, uintptr_t owner) {
  return create_endpoint(participant, topic, owner, true);
}

dds_entity_t cyclone_reader(dds_entity_t participant, const cyclone_topic *topic, uintptr_t owner) {
  return create_endpoint(participant, topic, owner, false);
}

dds_return_t cyclone_write(dds_entity_t writer, void *data, size_t size) {
  return dds_write(writer, &(ddsrt_iovec_t){.iov_base = data, .iov_len = size});
}

void cyclone_close(dds_entity_t endpoint) {
  dds_entity_t topic = dds_get_topic(endpoint);
  dds_delete(endpoint);
  dds_delete(topic);
}
