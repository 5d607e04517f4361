/* Sends and receives whole messages. */
#include "lang/c/messages.h"

#include <errno.h>
#include <stdint.h>
#include <sys/socket.h>

static bool transfer(int socket, void *bytes, size_t size, bool is_sending)
{
    for (char *next = bytes; size;) {
        ssize_t done =
            is_sending ? send(socket, next, size, MSG_NOSIGNAL) : recv(socket, next, size, 0);
        if (done < 0 && errno == EINTR)
            continue;
        if (done <= 0)
            return false;
        next += done;
        size -= done;
    }
    return true;
}

bool nl_c_send(int socket, GVariant *message)
{
    g_autoptr(GVariant) held = g_variant_ref_sink(message);
    uint32_t size = g_variant_get_size(held);

    return transfer(socket, &size, sizeof size, true) &&
           transfer(socket, (void *)g_variant_get_data(held), size, true);
}

GVariant *nl_c_receive(int socket, const char *type)
{
    uint32_t size = 0;
    if (!transfer(socket, &size, sizeof size, false))
        return NULL;

    g_autofree char *data = g_malloc(size);
    if (!transfer(socket, data, size, false))
        return NULL;
    g_autoptr(GBytes) bytes = g_bytes_new_take(g_steal_pointer(&data), size);
    return g_variant_ref_sink(g_variant_new_from_bytes(G_VARIANT_TYPE(type), bytes, true));
}

GVariant *nl_c_wrap_bytes(GBytes *bytes)
{
    return g_variant_new_from_bytes(G_VARIANT_TYPE_BYTESTRING, bytes, true);
}
