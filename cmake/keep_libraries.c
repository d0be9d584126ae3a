/// Linked into sanitized programs that use the GPU. Vulkan's loader unloads the driver before
/// LeakSanitizer looks, which turns the driver's globals into leaks with no name to suppress.
/// It is weak because each library that uses gpu/ gets a copy.
__attribute__((weak)) int dlclose(void *library);

int dlclose(void *library) {
    (void)library;
    return 0;
}
