// A camera and a motor controller on Fast DDS that share no code with Limbic.
//
//   peer WIDTH HEIGHT FRAMES [lossy] < CLIP
//
// It plays a loop of raw rgb8 frames at 30 Hz until the head moves, then counts the answers to FRAMES
// more frames and prints them as JSON. A lossy peer withholds one fragment of each frame, once.
#include <fastdds/rtps/transport/test_UDPv4TransportDescriptor.h>

#include <atomic>
#include <cstdio>
#include <cstring>
#include <fastdds/dds/domain/DomainParticipant.hpp>
#include <fastdds/dds/domain/DomainParticipantFactory.hpp>
#include <fastdds/dds/publisher/DataWriter.hpp>
#include <fastdds/dds/publisher/Publisher.hpp>
#include <fastdds/dds/subscriber/DataReader.hpp>
#include <fastdds/dds/subscriber/SampleInfo.hpp>
#include <fastdds/dds/subscriber/Subscriber.hpp>
#include <thread>

#include "messagesPubSubTypes.h"

using namespace eprosima::fastdds::dds;
using namespace std::chrono_literals;
namespace rtps = eprosima::fastrtps::rtps;

constexpr int rate = 30;
constexpr auto period = 1000000000ns / rate;
constexpr int longest_wait = 60 * rate;  // frames

bool sound(const std_msgs::msg::Float32 &fear) { return fear.data() >= 0 && fear.data() <= 1; }

bool sound(const trajectory_msgs::msg::JointTrajectory &command) {
  if (command.joint_names().empty() || command.points().empty() || command.header().stamp().sec() != 0) return false;
  const auto &point = command.points()[0];
  return point.positions().size() == command.joint_names().size() &&
         (point.time_from_start().sec() > 0 || point.time_from_start().nanosec() > 0);
}

template <class Message>
struct Counter : DataReaderListener {
  std::atomic<int> count{0};
  void on_data_available(DataReader *reader) override {
    Message message;
    for (SampleInfo info; reader->take_next_sample(&message, &info) == ReturnCode_t::RETCODE_OK;) {
      count += info.valid_data && sound(message);
    }
  }
};

template <class Type>
Topic *topic(DomainParticipant *participant, const char *name) {
  TypeSupport type(new Type);
  type->auto_fill_type_object(false);
  type->auto_fill_type_information(false);
  type.register_type(participant);
  return participant->create_topic(name, type.get_type_name(), TOPIC_QOS_DEFAULT);
}

// ROS's default profile.
template <class Qos>
Qos ros_qos() {
  Qos qos;
  qos.reliability().kind = RELIABLE_RELIABILITY_QOS;
  qos.durability().kind = VOLATILE_DURABILITY_QOS;
  qos.history().depth = 10;
  qos.endpoint().history_memory_policy = rtps::PREALLOCATED_WITH_REALLOC_MEMORY_MODE;
  qos.data_sharing().off();
  return qos;
}

// Drops the second fragment of a sample the first time that it is sent.
bool withhold(rtps::CDRMessage_t &message) {
  static std::atomic<uint32_t> last_withheld{0};
  uint32_t sequence, fragment;
  std::memcpy(&sequence, message.buffer + message.pos + 16, 4);
  std::memcpy(&fragment, message.buffer + message.pos + 20, 4);
  if (fragment != 2 || sequence <= last_withheld) return false;
  last_withheld = sequence;
  return true;
}

int main(int argc, char **argv) {
  if (argc < 4) return 2;
  sensor_msgs::msg::Image image;
  image.width(std::stoi(argv[1]));
  image.height(std::stoi(argv[2]));
  image.encoding("rgb8");
  image.step(3 * image.width());
  std::vector<std::vector<uint8_t>> clip;
  for (std::vector<uint8_t> pixels(image.step() * image.height()); std::fread(pixels.data(), pixels.size(), 1, stdin);) {
    clip.push_back(pixels);
  }
  const int frames = std::stoi(argv[3]);

  DomainParticipantQos qos;
  if (argc > 4) {
    auto lossy = std::make_shared<eprosima::fastdds::rtps::test_UDPv4TransportDescriptor>();
    lossy->drop_data_frag_messages_filter_ = withhold;
    qos.transport().use_builtin_transports = false;
    qos.transport().user_transports = {lossy};
  }
  auto factory = DomainParticipantFactory::get_instance();
  auto participant = factory->create_participant(0, qos);
  auto camera = participant->create_publisher(PUBLISHER_QOS_DEFAULT)->create_datawriter(
      topic<sensor_msgs::msg::ImagePubSubType>(participant, "rt/camera/image_raw"), ros_qos<DataWriterQos>());
  Counter<std_msgs::msg::Float32> fears;
  Counter<trajectory_msgs::msg::JointTrajectory> trajectories;
  auto subscriber = participant->create_subscriber(SUBSCRIBER_QOS_DEFAULT);
  subscriber->create_datareader(topic<std_msgs::msg::Float32PubSubType>(participant, "rt/limbic/fear"),
                                ros_qos<DataReaderQos>(), &fears);
  subscriber->create_datareader(
      topic<trajectory_msgs::msg::JointTrajectoryPubSubType>(participant, "rt/face_controller/joint_trajectory"),
      ros_qos<DataReaderQos>(), &trajectories);

  int frame = 0;
  auto next = std::chrono::steady_clock::now();
  auto film = [&] {
    next = std::max(next, std::chrono::steady_clock::now() - period / 2) + period;  // a late frame causes no burst
    image.header().stamp().sec(1 + frame / rate);
    image.header().stamp().nanosec(frame % rate * period.count());
    image.data(clip[frame++ % clip.size()]);
    camera->write(&image);
    std::this_thread::sleep_until(next);
  };
  while ((fears.count == 0 || trajectories.count == 0) && frame < longest_wait) film();
  fears.count = trajectories.count = 0;
  for (int i = 0; i < frames; i++) film();
  std::printf("{\"fears\": %d, \"trajectories\": %d}\n", fears.count.load(), trajectories.count.load());

  participant->delete_contained_entities();
  factory->delete_participant(participant);
}
