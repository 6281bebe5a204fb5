// A Fast DDS type whose samples are opaque bytes, and conversions to the structs of fastdds.h.
#pragma once

#include <cstring>
#include <fastdds/dds/topic/TopicDataType.hpp>
#include <fastdds/rtps/common/SampleIdentity.h>

#include "fastdds.h"

namespace rtps = eprosima::fastrtps::rtps;

// Bytes is a view: of the caller's memory in a write, and of Fast DDS's while a taken sample is on loan.
struct Bytes {
  const uint8_t *data;
  uint32_t size;
};

struct RawType : eprosima::fastdds::dds::TopicDataType {
  explicit RawType(const char *name) {
    setName(name);
    m_typeSize = 64;  // only the first size of a buffer: they grow
    m_isGetKeyDefined = false;
    auto_fill_type_object(false);  // as in ROS, types match by name
    auto_fill_type_information(false);
  }

  bool serialize(void *sample, rtps::SerializedPayload_t *payload) override {
    auto bytes = static_cast<Bytes *>(sample);
    if (bytes->size > payload->max_size) return false;
    std::memcpy(payload->data, bytes->data, bytes->size);
    payload->length = bytes->size;
    payload->encapsulation = CDR_LE;
    return true;
  }

  bool deserialize(rtps::SerializedPayload_t *payload, void *sample) override {
    *static_cast<Bytes *>(sample) = {payload->data, payload->length};
    return true;
  }

  std::function<uint32_t()> getSerializedSizeProvider(void *sample) override {
    return [sample] { return static_cast<Bytes *>(sample)->size; };
  }

  void *createData() override { return new Bytes{}; }
  void deleteData(void *sample) override { delete static_cast<Bytes *>(sample); }
  bool getKey(void *, rtps::InstanceHandle_t *, bool) override { return false; }
};

inline fastdds_guid plain(const rtps::GUID_t &guid) {
  fastdds_guid out;
  std::memcpy(out.bytes, guid.guidPrefix.value, 12);
  std::memcpy(out.bytes + 12, guid.entityId.value, 4);
  return out;
}

inline rtps::GUID_t native(const fastdds_guid &guid) {
  rtps::GUID_t out;
  std::memcpy(out.guidPrefix.value, guid.bytes, 12);
  std::memcpy(out.entityId.value, guid.bytes + 12, 4);
  return out;
}

inline eprosima::fastrtps::Duration_t duration(int64_t nanoseconds) {
  return {static_cast<int32_t>(nanoseconds / 1000000000), static_cast<uint32_t>(nanoseconds % 1000000000)};
}

inline std::vector<rtps::octet> octets(const char *text) { return {text, text + std::strlen(text)}; }
