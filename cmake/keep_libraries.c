/// Linked into sanitized programs that use the GPU. Vulkan's loader unloads the driver before
/// LeakSanitizer looks, which turns the driver's globals into leaks with no name to suppress.
int dlclose(void *library);

int dlclose(void *library) {
    (void)library;
    return 0;
}
