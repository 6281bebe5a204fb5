#include "fastdds.h"

#include <fastdds/dds/core/LoanableSequence.hpp>
#include <fastdds/dds/domain/DomainParticipant.hpp>
#include <fastdds/dds/domain/DomainParticipantListener.hpp>
#include <fastdds/dds/publisher/DataWriter.hpp>
#include <fastdds/dds/publisher/Publisher.hpp>
#include <fastdds/dds/subscriber/DataReader.hpp>
#include <fastdds/dds/subscriber/SampleInfo.hpp>
#include <fastdds/dds/subscriber/Subscriber.hpp>
#include <mutex>
#include <thread>

#include "_cgo_export.h"
#include "qos.hpp"

using eprosima::fastrtps::types::ReturnCode_t;

// How soon a writer asks again about unacknowledged samples. The default, 3 s, is too long for a motor command.
constexpr int64_t heartbeat_period = 50'000'000;

struct fastdds_participant final : fast::DomainParticipantListener {
  uintptr_t owner;
  fast::DomainParticipant *participant = nullptr;
  fast::Publisher *publisher = nullptr;
  fast::Subscriber *subscriber = nullptr;
  std::mutex topics;  // held from finding a topic until an endpoint uses it

  void on_publisher_discovery(fast::DomainParticipant *, rtps::WriterDiscoveryInfo &&found) override {
    report(found.info, true, found.status != rtps::WriterDiscoveryInfo::REMOVED_WRITER);
  }

  void on_subscriber_discovery(fast::DomainParticipant *, rtps::ReaderDiscoveryInfo &&found) override {
    report(found.info, false, found.status != rtps::ReaderDiscoveryInfo::REMOVED_READER);
  }

  template <class Proxy>
  void report(const Proxy &proxy, bool writer, bool alive) {
    const auto &qos = proxy.m_qos;
    std::string user_data(qos.m_userData.begin(), qos.m_userData.end());
    fastdds_endpoint endpoint{plain(proxy.guid()), proxy.topicName().c_str(), proxy.typeName().c_str(), user_data.c_str(),
                              alive, writer, qos.m_reliability.kind == fast::RELIABLE_RELIABILITY_QOS,
                              qos.m_durability.kind != fast::VOLATILE_DURABILITY_QOS};
    fastddsDiscovered(owner, &endpoint);
  }

  // Endpoints share their topic. Fast DDS refuses to delete one that is still in use.
  fast::Topic *find_topic(const fastdds_topic &topic) {
    if (auto found = participant->lookup_topicdescription(topic.name)) {
      return found->get_type_name() == topic.type ? static_cast<fast::Topic *>(found) : nullptr;
    }
    if (participant->find_type(topic.type).empty()) participant->register_type(fast::TypeSupport(new RawType(topic.type)));
    return participant->create_topic(topic.name, topic.type, fast::TOPIC_QOS_DEFAULT);
  }
};

struct fastdds_reader final : fast::DataReaderListener {
  uintptr_t owner;
  fastdds_participant *parent;
  fast::Topic *topic = nullptr;
  fast::DataReader *reader = nullptr;

  void on_data_available(fast::DataReader *from) override {
    fast::LoanableSequence<Bytes> loan;
    fast::SampleInfoSeq infos;
    while (from->take(loan, infos, 1) == ReturnCode_t::RETCODE_OK) {
      if (infos[0].valid_data) deliver(loan[0], infos[0]);
      from->return_loan(loan, infos);
    }
  }

  void deliver(const Bytes &bytes, const fast::SampleInfo &info) {
    rtps::SampleIdentity related = info.related_sample_identity;
    if (related.writer_guid() == rtps::GUID_t::unknown()) related = info.sample_identity;
    if (related.sequence_number() == rtps::SequenceNumber_t::unknown()) related.sequence_number(info.sample_identity.sequence_number());
    fastdds_sample sample{bytes.data, bytes.size, plain(info.sample_identity.writer_guid()), info.source_timestamp.to_ns(),
                          {plain(related.writer_guid()), static_cast<int64_t>(related.sequence_number().to64long())}};
    fastddsReceived(owner, &sample);
  }
};

struct fastdds_writer final : fast::DataWriterListener {
  uintptr_t owner;
  fastdds_participant *parent;
  fast::Topic *topic = nullptr;
  fast::DataWriter *writer = nullptr;

  void on_publication_matched(fast::DataWriter *, const fast::PublicationMatchedStatus &status) override {
    fastddsMatched(owner, plain(rtps::iHandle2GUID(status.last_subscription_handle)), status.current_count_change > 0);
  }
};

// A new participant announces itself a moment before it listens. If it misses the peers' answers, it
// learns of them, and of a latched emergency stop, only at their next announcement, seconds later.
// So a second participant comes and goes, which makes them all answer again.
static void call_roll(const fastdds_config &config) {
  auto factory = fast::DomainParticipantFactory::get_instance();
  if (auto caller = factory->create_participant(config.domain, participant_qos(config))) factory->delete_participant(caller);
}

fastdds_participant *fastdds_open(const fastdds_config *config, uintptr_t owner, fastdds_guid *guid) {
  auto p = new fastdds_participant;
  p->owner = owner;
  // The mask keeps the listener from taking the endpoints' events; it hears of discovery regardless.
  p->participant = fast::DomainParticipantFactory::get_instance()->create_participant(
      config->domain, participant_qos(*config), p, fast::StatusMask::none());
  if (p->participant) {
    p->publisher = p->participant->create_publisher(fast::PUBLISHER_QOS_DEFAULT);
    p->subscriber = p->participant->create_subscriber(fast::SUBSCRIBER_QOS_DEFAULT);
  }
  if (!p->publisher || !p->subscriber) {
    fastdds_close(p);
    return nullptr;
  }
  call_roll(*config);
  *guid = plain(p->participant->guid());
  return p;
}

void fastdds_close(fastdds_participant *p) {
  if (p->participant) {
    p->participant->delete_contained_entities();
    fast::DomainParticipantFactory::get_instance()->delete_participant(p->participant);
  }
  delete p;
}

fastdds_reader *fastdds_open_reader(fastdds_participant *p, const fastdds_topic *topic, uintptr_t owner, fastdds_guid *guid) {
  std::lock_guard lock(p->topics);
  auto r = std::make_unique<fastdds_reader>();
  r->owner = owner;
  r->parent = p;
  if (!(r->topic = p->find_topic(*topic))) return nullptr;
  r->reader = p->subscriber->create_datareader(r->topic, endpoint_qos<fast::DataReaderQos>(*topic), r.get(),
                                               fast::StatusMask::data_available());
  if (!r->reader) return nullptr;
  *guid = plain(r->reader->guid());
  return r.release();
}

void fastdds_close_reader(fastdds_reader *r) {
  std::lock_guard lock(r->parent->topics);
  // Deletion is refused for the moment that a callback has a sample on loan.
  r->reader->set_listener(nullptr, fast::StatusMask::none());
  while (r->parent->subscriber->delete_datareader(r->reader) == ReturnCode_t::RETCODE_PRECONDITION_NOT_MET) std::this_thread::yield();
  r->parent->participant->delete_topic(r->topic);
  delete r;
}

fastdds_writer *fastdds_open_writer(fastdds_participant *p, const fastdds_topic *topic, uintptr_t owner, fastdds_guid *guid) {
  std::lock_guard lock(p->topics);
  auto w = std::make_unique<fastdds_writer>();
  w->owner = owner;
  w->parent = p;
  if (!(w->topic = p->find_topic(*topic))) return nullptr;
  auto qos = endpoint_qos<fast::DataWriterQos>(*topic);
  qos.reliable_writer_qos().times.heartbeatPeriod = duration(heartbeat_period);
  w->writer = p->publisher->create_datawriter(w->topic, qos, w.get(), fast::StatusMask::publication_matched());
  if (!w->writer) return nullptr;
  *guid = plain(w->writer->guid());
  return w.release();
}

bool fastdds_write(fastdds_writer *w, const uint8_t *data, uint32_t size, fastdds_identity related) {
  Bytes bytes{data, size};
  rtps::WriteParams params;
  params.related_sample_identity().writer_guid(native(related.client));
  if (related.sequence != 0) {
    params.related_sample_identity().sequence_number(rtps::SequenceNumber_t(static_cast<uint64_t>(related.sequence)));
  }
  return w->writer->write(&bytes, params);
}

void fastdds_flush(fastdds_writer *w, int64_t timeout) { w->writer->wait_for_acknowledgments(duration(timeout)); }

void fastdds_close_writer(fastdds_writer *w) {
  std::lock_guard lock(w->parent->topics);
  w->parent->publisher->delete_datawriter(w->writer);
  w->parent->participant->delete_topic(w->topic);
  delete w;
}
