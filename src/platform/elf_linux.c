#include "platform/elf.h"

#include "base/path.h"
#include "platform/process.h"

#include <elf.h>
#include <string.h>

/// A line is "NAME => PATH (ADDRESS)", "NAME => not found" or, with no search, "PATH (ADDRESS)".
static void read_need(char *line, SharedLibraries *libraries) {
    line += strspn(line, " \t");
    char *address = strstr(line, " (0x"), *arrow = strstr(line, " => ");
    if (address) {
        *address = '\0';
    }
    if (arrow) {
        *arrow = '\0';
        const char *path = address ? arrow + strlen(" => ") : NULL;
        base_array_push(libraries, (SharedLibrary){base_path_name(line), path});
    } else if (address && line[0] == '/') {
        base_array_push(libraries, (SharedLibrary){base_path_name(line), line});
    }
}

bool platform_elf_locate_needs(Arena *arena, const char *path, SharedLibraries *libraries,
                               OrrError *error) {
    // What is preloaded here, such as an overlay, is no need of the file's.
    const char *const arguments[] = {"env", "-u", "LD_PRELOAD", "ldd", path, NULL};
    ProcessResult result;
    bool done = platform_process_run(&(ProcessDesc){arguments, .time_limit = 60}, &result, error) &&
                (result.status == 0 || orr_fail(error, "%s: ldd can't tell what it needs: %s", path,
                                                base_buffer_text(&result.errors)));
    for (const char *at = base_buffer_text(&result.output); done && *at;) {
        size_t length = strcspn(at, "\n");
        read_need(base_arena_copy(arena, at, length), libraries);
        at += length + (at[length] == '\n');
    }
    platform_process_result_free(&result);
    return done;
}

static bool read_at(const Buffer *file, uint64_t offset, void *value, size_t size) {
    bool fits = offset <= file->size && size <= file->size - offset;
    if (fits) {
        memcpy(value, file->data + offset, size);
    }
    return fits;
}

static bool read_section(const Buffer *file, const Elf64_Ehdr *header, size_t index,
                         Elf64_Shdr *section) {
    return read_at(file, header->e_shoff + index * sizeof *section, section, sizeof *section) &&
           (section->sh_type == SHT_NOBITS || section->sh_offset <= file->size);
}

static void loosen(Buffer *file, const Elf64_Shdr *dynamic, const Elf64_Shdr *texts) {
    Elf64_Dyn entry;
    for (uint64_t at = dynamic->sh_offset; read_at(file, at, &entry, sizeof entry) && entry.d_tag;
         at += sizeof entry) {
        if (entry.d_tag == DT_RUNPATH) { // That would hide the program's RPATH.
            entry.d_tag = DT_RPATH;
        } else if (entry.d_tag == DT_NEEDED && entry.d_un.d_val < file->size - texts->sh_offset) {
            const char *need = base_buffer_text(file) + texts->sh_offset + entry.d_un.d_val;
            entry.d_un.d_val += (size_t)(base_path_name(need) - need);
        }
        memcpy(file->data + at, &entry, sizeof entry);
    }
}

bool platform_elf_make_movable(Buffer *library) {
    Elf64_Ehdr header;
    if (!read_at(library, 0, &header, sizeof header) ||
        memcmp(header.e_ident, ELFMAG, SELFMAG) != 0 || header.e_ident[EI_CLASS] != ELFCLASS64) {
        return false;
    }
    Elf64_Shdr section, texts;
    for (size_t i = 0; i < header.e_shnum && read_section(library, &header, i, &section); i++) {
        if (section.sh_type == SHT_DYNAMIC &&
            read_section(library, &header, section.sh_link, &texts) &&
            texts.sh_type == SHT_STRTAB) {
            loosen(library, &section, &texts);
        }
    }
    return true;
}
