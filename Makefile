# make demo                   watch a glider, stepped by life() from C
# make                        build the C libraries into target/c; make command adds the life command
# make install, uninstall     under PREFIX
# make firmware TARGET=NAME   build the freestanding archive for a microcontroller
# make headers                write include/life_core.h and life.h again, after a change to src/ffi
#
# docs/install.md and docs/platforms.md have the details.

PREFIX ?= /usr/local
BINDIR ?= $(PREFIX)/bin
LIBDIR ?= $(PREFIX)/lib
INCLUDEDIR ?= $(PREFIX)/include

CARGO ?= cargo
CARGO_TARGET_DIR ?= target
RUSTC ?= rustc
INSTALL ?= install
OBJCOPY ?= objcopy

VERSION := $(shell sed -n 's/^.define LIFE_VERSION "\(.*\)"/\1/p' include/life_core.h)
MAJOR := $(firstword $(subst ., ,$(VERSION)))

HEADERS := include/life_core.h include/life.h
open_parenthesis := (
functions_in = $(shell sed -n 's/^[a-z].*[ *]\(life[a-z0-9_]*\)$(open_parenthesis).*/\1/p' $1)
CORE_FUNCTIONS := $(call functions_in,include/life_core.h)
FREESTANDING_FUNCTIONS := $(filter-out life_steps%,$(CORE_FUNCTIONS))
HANDLE_FUNCTIONS := $(call functions_in,include/life.h)

# Not under CARGO_TARGET_DIR, which sudo forgets.
BUILD := target/c
RUST_ARCHIVE := $(CARGO_TARGET_DIR)/release/liblife.a
FREESTANDING_ARCHIVE := $(CARGO_TARGET_DIR)/freestanding/liblife.a
cargo_flags = --locked --target-dir $(CARGO_TARGET_DIR)

# Cargo's archive also exports Rust's runtime, memcpy and a maths library, which clash with other
# copies of them. So every library here is made of prelinked objects. $(call prelink,FUNCTIONS) links
# one from the archive $<: it holds only the code that FUNCTIONS need, and only they are global.
ifeq ($(shell uname -s),Darwin)
  # Untested.
  LINK_NAME := liblife.dylib
  SONAME := liblife.$(MAJOR).dylib
  SHARED := liblife.$(VERSION).dylib
  LOAD_NAME := @rpath/$(SONAME)
  SYSTEM_LIBS := -liconv
  POINTER_SIZE := 8
  DROP_UNUSED := -Wl,-dead_strip
  SHARED_FLAGS := -dynamiclib -install_name $(LOAD_NAME) \
                  -compatibility_version $(MAJOR) -current_version $(VERSION)
  prelink = $(CC) -r -nostdlib -Wl,-S $(foreach name,$1,-Wl,-u,_$(name),-exported_symbol,_$(name)) $< -o $@
else
  LINK_NAME := liblife.so
  SONAME := liblife.so.$(MAJOR)
  SHARED := liblife.so.$(VERSION)
  LOAD_NAME := $(SONAME)
  SYSTEM_LIBS := -lpthread -ldl -lm
  # The fifth byte of an ELF file is 1 for 32 bits, and 2 for 64.
  POINTER_SIZE = $(shell expr 4 \* $$(od -An -j4 -N1 -tu1 $(BUILD)/$(SHARED)))
  DROP_UNUSED := -Wl,--gc-sections
  SHARED_FLAGS := -shared -Wl,-soname,$(SONAME),--as-needed,-z,defs,-z,relro,-z,now
  prelink = $(call prelink_elf,$1,$(LD),$(OBJCOPY))
endif

# $(call prelink_elf,FUNCTIONS,LINKER,OBJCOPY). It also removes section groups, because a linker keeps
# only one group of each name, and another Rust archive in the program has the same names.
prelink_elf = $2 -r --gc-sections --strip-debug $(addprefix -u ,$1) $< -o $@ && \
	$3 $(addprefix -G ,$1) --strip-unneeded -R .group -R .llvmbc -R .llvmcmd $@

.PHONY: all command demo firmware headers install uninstall clean absolute-paths FORCE
.DELETE_ON_ERROR:
.NOTPARALLEL:

# ---- The libraries and the command

all: $(BUILD)/liblife.a $(BUILD)/$(SHARED)

command: all
	$(CARGO) build $(cargo_flags) --release --package torus-life-cli
	cp $(CARGO_TARGET_DIR)/release/life $(BUILD)/life

$(RUST_ARCHIVE): FORCE
	$(CARGO) build $(cargo_flags) --release --package torus-life-capi

build_freestanding = $(CARGO) rustc $(cargo_flags) --package torus-life-capi \
	--no-default-features --crate-type staticlib

$(FREESTANDING_ARCHIVE): FORCE
	$(build_freestanding) --profile freestanding

# A linker takes whole objects from an archive. So each function of life_core.h has its own, and a
# program pays only for those that it calls, whatever its link flags. The functions of the handles share
# one object, because they share state, such as the message of the last failed constructor.
OBJECTS := $(CORE_FUNCTIONS:%=$(BUILD)/%.o) $(BUILD)/handles.o
exports = $*
$(BUILD)/handles.o: exports = $(HANDLE_FUNCTIONS)
$(BUILD)/shared.o: exports = $(CORE_FUNCTIONS) $(HANDLE_FUNCTIONS)

# The compiler pools the vector constants of a whole library, and a linker cannot split the pool. So
# the small functions are taken from a build that has nothing else.
FREESTANDING_OBJECTS := $(FREESTANDING_FUNCTIONS:%=$(BUILD)/%.o)
$(FREESTANDING_OBJECTS): $(BUILD)/%.o: $(FREESTANDING_ARCHIVE) $(HEADERS) Makefile
	@mkdir -p $(BUILD)
	@$(call prelink,$(exports))

$(filter-out $(FREESTANDING_OBJECTS),$(OBJECTS)) $(BUILD)/shared.o: $(BUILD)/%.o: $(RUST_ARCHIVE) $(HEADERS) Makefile
	@mkdir -p $(BUILD)
	@$(call prelink,$(exports))

$(BUILD)/liblife.a: $(OBJECTS)
	@rm -f $@
	@$(AR) rcs $@ $^

$(BUILD)/$(SHARED): $(BUILD)/shared.o
	$(CC) $(SHARED_FLAGS) $(DROP_UNUSED) $(LDFLAGS) $< $(SYSTEM_LIBS) -o $@
	@ln -sf $(SHARED) $(BUILD)/$(SONAME)
	@ln -sf $(SONAME) $(BUILD)/$(LINK_NAME)

# ---- The freestanding library: the functions that never allocate

# The demo needs no more than that, and it builds in a fraction of the time.
demo: $(FREESTANDING_ARCHIVE)
	@mkdir -p $(BUILD)
	$(CC) -Iinclude examples/c/glider.c $< $(DROP_UNUSED) -o $(BUILD)/glider
	@$(BUILD)/glider

FIRMWARE := $(BUILD)/$(TARGET)
# Rust's own linker and objcopy know every target, so no cross toolchain is needed.
rust_libraries = $(shell $(RUSTC) --print sysroot)/lib
rust_tool = LD_LIBRARY_PATH="$(rust_libraries)" DYLD_FALLBACK_LIBRARY_PATH="$(rust_libraries)" \
	"$(shell $(RUSTC) --print target-libdir)/../bin/$1"
# Unless the target's core library is installed, Cargo compiles it from Rust's sources.
has_core = $(wildcard $(shell $(RUSTC) --print target-libdir --target $(TARGET))/libcore-*)
build_core := -Zbuild-std=core -Zbuild-std-features=compiler-builtins-mem

ifeq ($(TARGET),)
firmware:
	$(error Name Rust's target, as in: make firmware TARGET=thumbv7em-none-eabihf)
else
firmware: $(FIRMWARE)/liblife.a

$(CARGO_TARGET_DIR)/$(TARGET)/firmware/liblife.a: FORCE
	$(if $(has_core),,RUSTC_BOOTSTRAP=1) $(build_freestanding) --profile firmware --target $(TARGET) \
		$(if $(has_core),,$(build_core))

# One object, so that the functions share their code in flash. Firmware links with --gc-sections.
$(FIRMWARE)/life.o: $(CARGO_TARGET_DIR)/$(TARGET)/firmware/liblife.a $(HEADERS) Makefile
	@mkdir -p $(FIRMWARE)
	@$(call prelink_elf,$(FREESTANDING_FUNCTIONS),$(call rust_tool,rust-lld) -flavor gnu,$(call rust_tool,rust-objcopy))

$(FIRMWARE)/liblife.a: $(FIRMWARE)/life.o
	@rm -f $@
	$(AR) rcs $@ $<
endif

# ---- The headers

HEADER_DIR := include
headers:
	$(CARGO) run --quiet --locked --manifest-path capi/headers/Cargo.toml \
		--target-dir $(CARGO_TARGET_DIR)/headers -- "$(HEADER_DIR)"

# ---- Installing

bin = $(DESTDIR)$(BINDIR)
lib = $(DESTDIR)$(LIBDIR)
headers = $(DESTDIR)$(INCLUDEDIR)

# $(call fill,FILE,FOLDER,MORE_EDITS) installs capi/FILE.in with each @NAME@ replaced by that variable.
filled = PREFIX LIBDIR INCLUDEDIR VERSION MAJOR SHARED LOAD_NAME SYSTEM_LIBS POINTER_SIZE
substitute = -e "s|@$1@|$(subst &,\&,$(subst |,\|,$($1)))|g"
fill = sed $(foreach name,$(filled),$(call substitute,$(name))) \
	$3 capi/$1.in >"$2/$1" && chmod 644 "$2/$1"
# pkg-config wants folders in terms of the prefix, so that it can move them, and spaces escaped.
pc_paths = -e '/^[a-z]*dir=/s|=$(subst |,\|,$(PREFIX))/|=$${prefix}/|' -e '/^[a-z]*=/s/ /\\ /g'

# `make install` lists each file in a manifest, with a fingerprint: a link's target, or else a checksum.
# `make uninstall` removes only the files that still match, and so never another program's `life`.
manifest = $(lib)/life.manifest
define_fingerprint = fingerprint() { readlink "$$1" || cksum <"$$1" | tr -s ' \t' '-'; }
# $(call record,FOLDER,FILES) adds to the manifest, which keeps what earlier installations put there.
record = umask 022 && $(define_fingerprint) && for file in $2; do \
	printf '%s %s\n' "$$(fingerprint "$(DESTDIR)$1/$$file")" "$1/$$file"; done >>"$(manifest)"

# It only copies, so it works for a user who has no Rust and cannot write here.
install: absolute-paths
	@test -f $(BUILD)/liblife.a && test -f $(BUILD)/$(SHARED) || \
		{ echo "The libraries are not built yet: run make first." >&2; exit 1; }
	umask 022 && mkdir -p "$(headers)" "$(lib)/pkgconfig" "$(lib)/cmake/life"
	$(INSTALL) -m 644 $(HEADERS) include/life.hpp "$(headers)"
	@$(call record,$(INCLUDEDIR),$(notdir $(HEADERS)) life.hpp)
	$(INSTALL) -m 644 $(BUILD)/liblife.a "$(lib)"
	$(INSTALL) -m 755 $(BUILD)/$(SHARED) "$(lib)"
	ln -sf $(SHARED) "$(lib)/$(SONAME)"
	ln -sf $(SONAME) "$(lib)/$(LINK_NAME)"
	@$(call record,$(LIBDIR),liblife.a $(SHARED) $(SONAME) $(LINK_NAME))
	@$(call fill,life.pc,$(lib)/pkgconfig,$(pc_paths))
	@$(call fill,life-config.cmake,$(lib)/cmake/life)
	@$(call fill,life-config-version.cmake,$(lib)/cmake/life)
	@$(call record,$(LIBDIR),pkgconfig/life.pc cmake/life/life-config.cmake cmake/life/life-config-version.cmake)
ifneq ($(wildcard $(BUILD)/life),)
	umask 022 && mkdir -p "$(bin)"
	$(INSTALL) -m 755 $(BUILD)/life "$(bin)"
	@$(call record,$(BINDIR),life)
endif
	@sort -u -o "$(manifest)" "$(manifest)"

uninstall: absolute-paths
	@test -f "$(manifest)" || { echo "Nothing to remove: there is no $(manifest)."; exit; }; \
	$(define_fingerprint); \
	while read -r _ path; do \
		file="$(DESTDIR)$$path"; \
		test -e "$$file" || test -L "$$file" || continue; \
		if grep -qxF -- "$$(fingerprint "$$file") $$path" "$(manifest)"; \
		then echo "Removing $$file"; rm -f "$$file" || exit; \
		else echo "Keeping $$file, which has changed since make install"; fi; \
	done <"$(manifest)"; \
	rm -f "$(manifest)"; rmdir "$(lib)/cmake/life" 2>/dev/null || true

absolute-paths:
	@for path in "$(PREFIX)/" "$(BINDIR)" "$(LIBDIR)" "$(INCLUDEDIR)"; do case "$$path" in /*) ;; \
		*) echo "PREFIX, BINDIR, LIBDIR and INCLUDEDIR must be absolute, and $$path is not." >&2; exit 1 ;; \
	esac; done

clean:
	rm -rf $(BUILD)
