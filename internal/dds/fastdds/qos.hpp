// The Fast DDS policies for a participant and its endpoints.
#pragma once

#include <fastdds/dds/domain/DomainParticipantFactory.hpp>
#include <fastdds/rtps/transport/UDPv4TransportDescriptor.h>
#include <fastrtps/utils/IPLocator.h>
#include <sstream>

#include "raw.hpp"

namespace fast = eprosima::fastdds::dds;

inline rtps::Locator_t locator(const std::string &address) {
  rtps::Locator_t out;
  rtps::IPLocator::setIPv4(out, address);
  return out;
}

// The user's default XML profile is the starting point, as in ROS.
inline fast::DomainParticipantQos participant_qos(const fastdds_config &config) {
  fast::DomainParticipantQos qos;
  if (config.use_profile) {
    auto factory = fast::DomainParticipantFactory::get_instance();
    factory->load_profiles();
    qos = factory->get_default_participant_qos();
  }
  qos.user_data().data_vec(octets(config.user_data));

  // UDP alone, unless the profile names transports. Shared memory fails silently between users and
  // between containers, and a stock camera's 512 KiB segment is smaller than one frame.
  auto &transport = qos.transport();
  if (config.loopback) transport.user_transports.clear();
  if (transport.user_transports.empty()) {
    auto udp = std::make_shared<eprosima::fastdds::rtps::UDPv4TransportDescriptor>();
    udp->sendBufferSize = udp->receiveBufferSize = config.socket_buffer;
    udp->non_blocking_send = true;
    udp->maxInitialPeersRange = config.local_participants;
    if (config.loopback) udp->interfaceWhiteList = {"127.0.0.1"};
    transport.user_transports = {udp};
    transport.use_builtin_transports = false;
  }

  auto &builtin = qos.wire_protocol().builtin;
  builtin.readerHistoryMemoryPolicy = builtin.writerHistoryMemoryPolicy = rtps::PREALLOCATED_WITH_REALLOC_MEMORY_MODE;
  if (config.announcement > 0) builtin.discovery_config.leaseDuration_announcementperiod = duration(config.announcement);
  if (config.alone) qos.allocation().participants = eprosima::fastrtps::ResourceLimitedContainerConfig::fixed_size_configuration(1);
  if (!config.multicast) {
    builtin.metatrafficMulticastLocatorList.clear();
    builtin.metatrafficUnicastLocatorList.push_back(rtps::Locator_t());  // with any locator here, no multicast one is added
  }
  std::istringstream peers(config.peers);
  for (std::string peer; peers >> peer;) builtin.initialPeersList.push_back(locator(peer));
  // Naming a peer would otherwise replace the multicast group.
  if (config.multicast && *config.peers) builtin.initialPeersList.push_back(locator("239.255.0.1"));
  return qos;
}

template <class Qos>
Qos endpoint_qos(const fastdds_topic &topic) {
  Qos qos;
  qos.reliability().kind = topic.reliable ? fast::RELIABLE_RELIABILITY_QOS : fast::BEST_EFFORT_RELIABILITY_QOS;
  qos.durability().kind = topic.latched ? fast::TRANSIENT_LOCAL_DURABILITY_QOS : fast::VOLATILE_DURABILITY_QOS;
  qos.history().kind = fast::KEEP_LAST_HISTORY_QOS;
  qos.history().depth = topic.depth;
  qos.resource_limits().max_instances = 1;
  qos.resource_limits().max_samples = qos.resource_limits().max_samples_per_instance = topic.depth;
  qos.resource_limits().allocated_samples = 1;
  qos.endpoint().history_memory_policy = rtps::PREALLOCATED_WITH_REALLOC_MEMORY_MODE;
  qos.data_sharing().off();
  if (topic.lifespan > 0) qos.lifespan().duration = duration(topic.lifespan);
  qos.user_data().data_vec(octets(topic.user_data));
  return qos;
}
