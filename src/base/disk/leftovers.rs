//! Recognises files that an editor, a merge or an operating system left behind. It goes by their names alone.

/// Files that no author means to publish.
pub fn is_leftover(name: &str) -> bool {
    const OF_SYSTEMS: [&str; 5] = ["thumbs.db", "ehthumbs.db", "desktop.ini", "__macosx", "icon\r"];
    const ENDINGS: [&str; 7] =
        ["~", ".swp", ".kate-swp", ".crswap", "___jb_tmp___", "___jb_old___", ":zone.identifier"];
    let lower = name.to_lowercase();
    OF_SYSTEMS.contains(&lower.as_str())
        || ENDINGS.iter().any(|ending| lower.ends_with(ending))
        // Emacs saves to `#a.md#` as you type, and Office locks `a.docx` with `~$a.docx`.
        || name.starts_with('#') && name.ends_with('#')
        || name.starts_with("~$")
        // Syncthing, Dropbox and Nextcloud give such names to the losing side of a conflict.
        || lower.contains(".sync-conflict-")
        || lower.contains("conflicted copy")
        || is_side_of_merge(name)
}

/// A wider test than `is_leftover`. It also matches names that a page may offer on purpose, such as
/// `before.orig` in a chapter about patches.
pub fn is_backup(name: &str) -> bool {
    const EXTENSIONS: [&str; 8] = ["orig", "rej", "bak", "backup", "old", "save", "tmp", "swo"];
    // `a.md.orig.1` and `a.md.save.2` are numbered backups.
    let unnumbered = name.trim_end_matches(|sign: char| sign.is_ascii_digit() || sign == '.');
    let extension = unnumbered.rsplit_once('.').map_or("", |(_, extension)| extension);
    is_leftover(name) || EXTENSIONS.iter().any(|known| known.eq_ignore_ascii_case(extension))
}

/// `git mergetool` works on `a_LOCAL_1234.md` and the like, and leaves them if it is interrupted.
fn is_side_of_merge(name: &str) -> bool {
    let is_number = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    ["_BACKUP_", "_BASE_", "_LOCAL_", "_REMOTE_"]
        .iter()
        .filter_map(|side| name.rsplit_once(side)?.1.split('.').next())
        .any(is_number)
}
