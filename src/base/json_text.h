/// The text forms that JSON carries: UTF-8, base64 and URIs.
#pragma once

#include "base/arena.h"
#include "base/buffer.h"

/// The bytes in the UTF-8 character that starts `text`, or zero if it is malformed.
size_t base_json_character_size(const char *text, size_t size);

void base_base64_encode(Buffer *text, const void *data, size_t size);
/// Appends the bytes. Takes both alphabets, white space and missing padding.
bool base_base64_decode(Buffer *data, const char *text, size_t length);

/// Whether the URI starts with a scheme such as "https:". A drive letter is not one.
bool base_uri_has_scheme(const char *uri);
/// Undoes percent-encoding. A percent sign that starts no escape stands for itself.
char *base_uri_decode(Arena *arena, const char *uri);
/// Makes a relative URI of a path. Characters outside ASCII stay as they are.
char *base_uri_encode(Arena *arena, const char *path);
