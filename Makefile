# Builds and installs the C library: make && sudo make install. After make command, that also
# installs the life command. See docs/install.md.

PREFIX ?= /usr/local
BINDIR ?= $(PREFIX)/bin
LIBDIR ?= $(PREFIX)/lib
INCLUDEDIR ?= $(PREFIX)/include

CARGO ?= cargo
CARGO_TARGET_DIR ?= target
INSTALL ?= install
OBJCOPY ?= objcopy

VERSION := $(shell sed -n 's/^.define LIFE_VERSION "\(.*\)"/\1/p' include/life.h)
MAJOR := $(firstword $(subst ., ,$(VERSION)))

# Not under CARGO_TARGET_DIR, which sudo forgets.
BUILD := target/c
RUST_ARCHIVE := $(CARGO_TARGET_DIR)/release/liblife.a

# Rust's archive also exports its runtime and a maths library, which clash with other copies of
# them. So both libraries are made from prelinked objects, where only life.h's functions are global.
# life() has an object to itself: gold and lld keep the whole runtime of any object that they use.
OBJECTS := $(BUILD)/life.o $(BUILD)/rest.o
FUNCTIONS := $(shell sed -n 's/^[a-z].*[ *]\(life_[a-z0-9_]*\)[^a-z0-9_ ].*/\1/p' include/life.h)
$(BUILD)/life.o: exports := life
$(BUILD)/rest.o: exports := $(FUNCTIONS)

ifeq ($(shell uname -s),Darwin)
  # Untested.
  LINK_NAME := liblife.dylib
  SONAME := liblife.$(MAJOR).dylib
  SHARED := liblife.$(VERSION).dylib
  LOAD_NAME := @rpath/$(SONAME)
  SYSTEM_LIBS := -liconv
  POINTER_SIZE := 8
  SHARED_FLAGS := -dynamiclib -install_name $(LOAD_NAME) -Wl,-dead_strip \
                  -compatibility_version $(MAJOR) -current_version $(VERSION)
  define prelink
    $(CC) -r -nostdlib -Wl,-S $(foreach name,$(exports),-Wl,-u,_$(name),-exported_symbol,_$(name)) \
        $< -o $@
  endef
else
  LINK_NAME := liblife.so
  SONAME := liblife.so.$(MAJOR)
  SHARED := liblife.so.$(VERSION)
  LOAD_NAME := $(SONAME)
  SYSTEM_LIBS := -lpthread -ldl -lm
  # The fifth byte of an ELF file is 1 for 32 bits, and 2 for 64.
  POINTER_SIZE = $(shell expr 4 \* $$(od -An -j4 -N1 -tu1 $(BUILD)/$(SHARED)))
  SHARED_FLAGS := -shared -Wl,-soname,$(SONAME),--gc-sections,--as-needed,-z,defs,-z,relro,-z,now
  # Section groups go too: a linker keeps one of each name, and another Rust archive has the same.
  define prelink
    $(LD) -r --gc-sections --strip-debug $(addprefix -u ,$(exports)) $< -o $@
    $(OBJCOPY) $(addprefix -G ,$(exports)) --strip-unneeded -R .group -R .llvmbc -R .llvmcmd $@
  endef
endif

.PHONY: all command install uninstall clean absolute-paths FORCE
.DELETE_ON_ERROR:
.NOTPARALLEL:

all: $(BUILD)/liblife.a $(BUILD)/$(SHARED)

command: all
	$(CARGO) build --release --locked --package torus-life-cli --target-dir $(CARGO_TARGET_DIR)
	cp $(CARGO_TARGET_DIR)/release/life $(BUILD)/life

$(RUST_ARCHIVE): FORCE
	$(CARGO) build --release --locked --package torus-life-capi --target-dir $(CARGO_TARGET_DIR)

$(OBJECTS): $(RUST_ARCHIVE) include/life.h Makefile
	@mkdir -p $(BUILD)
	@echo "prelink $@"
	@$(prelink)

$(BUILD)/liblife.a: $(OBJECTS)
	rm -f $@
	$(AR) rcs $@ $^

$(BUILD)/$(SHARED): $(OBJECTS)
	$(CC) $(SHARED_FLAGS) $(LDFLAGS) $^ $(SYSTEM_LIBS) -o $@
	ln -sf $(SHARED) $(BUILD)/$(SONAME)
	ln -sf $(SONAME) $(BUILD)/$(LINK_NAME)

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

# It only copies, so it works for a user who has no Rust and cannot write here.
install: absolute-paths
	@test -f $(BUILD)/liblife.a && test -f $(BUILD)/$(SHARED) || \
		{ echo "The libraries are not built yet: run make first." >&2; exit 1; }
	umask 022 && mkdir -p "$(headers)" "$(lib)/pkgconfig" "$(lib)/cmake/life"
	$(INSTALL) -m 644 include/life.h include/life.hpp "$(headers)"
	$(INSTALL) -m 644 $(BUILD)/liblife.a "$(lib)"
	$(INSTALL) -m 755 $(BUILD)/$(SHARED) "$(lib)"
	ln -sf $(SHARED) "$(lib)/$(SONAME)"
	ln -sf $(SONAME) "$(lib)/$(LINK_NAME)"
	@$(call fill,life.pc,$(lib)/pkgconfig,$(pc_paths))
	@$(call fill,life-config.cmake,$(lib)/cmake/life)
	@$(call fill,life-config-version.cmake,$(lib)/cmake/life)
ifneq ($(wildcard $(BUILD)/life),)
	umask 022 && mkdir -p "$(bin)"
	$(INSTALL) -m 755 $(BUILD)/life "$(bin)"
endif

uninstall: absolute-paths
	rm -f "$(bin)/life" "$(headers)/life.h" "$(headers)/life.hpp"
	rm -f $(foreach file,liblife.a $(SHARED) $(SONAME) $(LINK_NAME) pkgconfig/life.pc,"$(lib)/$(file)")
	rm -f "$(lib)/cmake/life/life-config.cmake" "$(lib)/cmake/life/life-config-version.cmake"
	@rmdir "$(lib)/cmake/life" 2>/dev/null || true

absolute-paths:
	@for path in "$(PREFIX)/" "$(BINDIR)" "$(LIBDIR)" "$(INCLUDEDIR)"; do case "$$path" in /*) ;; \
		*) echo "PREFIX, BINDIR, LIBDIR and INCLUDEDIR must be absolute, and $$path is not." >&2; exit 1 ;; \
	esac; done

clean:
	rm -rf $(BUILD)
