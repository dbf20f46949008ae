//! Giving a new file the owner, permissions and extended attributes of the one that it replaces.

use std::{
    ffi::{OsStr, OsString},
    fs::{File, Permissions},
    io,
    os::unix::fs::{MetadataExt, PermissionsExt, fchown},
    vec::Vec,
};

use rustix::io::Errno;
use xattr::FileExt;

const POSIX_ACL: &str = "system.posix_acl_access";
const NFS_ACL: &str = "system.nfs4_acl";

/// These vouch for the old content, as the set-user-ID bit does, so they end with it.
const CONTENT_ATTRIBUTES: [&str; 3] = ["security.capability", "security.ima", "security.evm"];

/// `new` must be open to its owner alone. No step here opens it to anyone whom `old` shuts out.
pub(super) fn copy(old: &File, new: &File) -> io::Result<()> {
    let metadata = old.metadata()?;
    let names = attribute_names(old)?;
    for name in &names {
        if !is_acl(name) && !CONTENT_ATTRIBUTES.iter().any(|skipped| name == skipped) {
            // Some need privileges, and none is worth losing the save for.
            let _ = copy_attribute(old, new, name);
        }
    }

    let has_same_group =
        new.metadata()?.gid() == metadata.gid() || fchown(new, None, Some(metadata.gid())).is_ok();
    let mut mode = metadata.mode() & 0o777;
    let has_same_acl = match names.iter().find(|name| is_acl(name)) {
        // An ACL has an entry for the file's group, which must not pass to another.
        Some(acl) => has_same_group && copy_attribute(old, new, acl).is_ok(),
        None => remove_inherited_acl(new).is_ok(),
    };
    if !has_same_acl {
        mode &= 0o700;
    } else if !has_same_group {
        mode = for_another_group(mode);
    }
    // Setting an ACL sets the mode too, and on NFS setting the mode again would rewrite the ACL.
    if new.metadata()?.mode() & 0o777 != mode {
        new.set_permissions(Permissions::from_mode(mode))?;
    }

    // This comes last because only the owner may do the rest. It needs privileges: without them,
    // the file belongs to whoever saved it.
    let _ = fchown(new, Some(metadata.uid()), None);
    Ok(())
}

/// A change of group moves users between "group" and "others", so each gets what both had.
fn for_another_group(mode: u32) -> u32 {
    let common = mode >> 3 & mode & 0o7;
    mode & 0o700 | common << 3 | common
}

fn is_acl(name: &OsStr) -> bool {
    name == POSIX_ACL || name == NFS_ACL
}

fn attribute_names(file: &File) -> io::Result<Vec<OsString>> {
    match file.list_xattr() {
        Ok(names) => Ok(names.collect()),
        Err(error) if error.kind() == io::ErrorKind::Unsupported => Ok(Vec::new()),
        Err(error) if Errno::from_io_error(&error) == Some(Errno::NOTSUP) => Ok(Vec::new()),
        Err(error) => Err(error),
    }
}

fn copy_attribute(old: &File, new: &File, name: &OsStr) -> io::Result<()> {
    new.set_xattr(name, &old.get_xattr(name)?.ok_or(io::ErrorKind::NotFound)?)
}

/// A new file takes its folder's default ACL, which may name users whom the old file did not.
fn remove_inherited_acl(file: &File) -> io::Result<()> {
    if attribute_names(file)?.iter().any(|name| name == POSIX_ACL) {
        file.remove_xattr(POSIX_ACL)?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_change_of_group_gives_nobody_more() {
        let narrowed = [0o660, 0o664, 0o606, 0o666].map(super::for_another_group);
        assert_eq!(narrowed, [0o600, 0o644, 0o600, 0o666]);
    }
}
