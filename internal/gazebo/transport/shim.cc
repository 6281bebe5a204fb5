//go:build gazebo

#include "shim.h"

#include <gz/transport/Node.hh>
#include <list>
#include <string>

extern "C" void gzReceived(uintptr_t handler, void *data, size_t size);

struct gz_publisher {
  gz::transport::Node::Publisher publisher;
  std::string type;
};

struct gz_node {
  gz::transport::Node node;
  std::list<gz_publisher> publishers;
};

gz_node *gz_open() { return new gz_node; }

void gz_close(gz_node *node) { delete node; }

bool gz_subscribe(gz_node *node, const char *topic, const char *type, uintptr_t handler) {
  auto receive = [handler](const char *data, size_t size, const gz::transport::MessageInfo &) {
    gzReceived(handler, const_cast<char *>(data), size);
  };
  return node->node.SubscribeRaw(topic, receive, type);
}

gz_publisher *gz_advertise(gz_node *node, const char *topic, const char *type) {
  auto publisher = node->node.Advertise(topic, type);
  return publisher ? &node->publishers.emplace_back(gz_publisher{publisher, type}) : nullptr;
}

bool gz_publish(gz_publisher *publisher, const void *data, size_t size) {
  return publisher->publisher.PublishRaw(std::string(static_cast<const char *>(data), size), publisher->type);
}

bool gz_request(gz_node *node, const char *service, const char *type, const void *data, size_t size, unsigned timeout_ms) {
  std::string request(static_cast<const char *>(data), size), reply;
  bool served = false;
  return node->node.RequestRaw(service, request, type, "gz.msgs.Boolean", timeout_ms, reply, served) && served;
}
