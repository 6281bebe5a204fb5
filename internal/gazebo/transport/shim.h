// The part of gz-transport that Limbic uses. Its own C interface cuts a message at its first zero
// byte, and has no services.
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct gz_node gz_node;
typedef struct gz_publisher gz_publisher;

gz_node *gz_open(void);
void gz_close(gz_node *node);
bool gz_subscribe(gz_node *node, const char *topic, const char *type, uintptr_t handler);
gz_publisher *gz_advertise(gz_node *node, const char *topic, const char *type);
bool gz_publish(gz_publisher *publisher, const void *data, size_t size);
bool gz_request(gz_node *node, const char *service, const char *type, const void *data, size_t size, unsigned timeout_ms);

#ifdef __cplusplus
}
#endif
