"""From a user's entry to a plugin object."""

from collections.abc import Collection, Mapping

from cardscore_core import CardscoreError, ConfigError, Hint, Listed, PluginError
from cardscore_core.host import discovery

from .config import Entry
from .options import defaults_of, instantiate

_NO_FILES = Hint(
    "A config never loads a file. If you trust it, give its plugins to the engine by name.",
    "plugin-file",
)


def load_entry(
    entry: Entry,
    kind: str,
    group: str = discovery.PLUGINS,
    local: Mapping[str, Entry] | None = None,
    defined: Collection[str] = (),
) -> Listed:
    """Import the plugin that an entry names, and build it with the entry's options.

    `defined` has the names of the config's own rules, which a mistyped name may have meant.
    """
    point, target = None, entry.target
    if isinstance(target, str) and local and target in local:
        target = local[target].target
    elif isinstance(target, str):
        try:
            point = discovery.find(group, target, kind, defined)
        except ConfigError as error:
            if target.endswith(".py") and group == discovery.PLUGINS:
                error.hint = _NO_FILES
            raise error.at(entry.source) from None
        target = discovery.load(point)
    listed = Listed(entry.id, entry.name, target, entry_point=point, role=entry.role)
    try:
        options = dict(entry.options)
        if entry.own_id and "id" in defaults_of(target):
            options["id"] = entry.own_id
        return listed.replace(plugin=instantiate(target, options))
    except CardscoreError as error:
        raise ConfigError.of(error).at(entry.source, f'{kind} "{entry.id}"') from error
    except (Exception, SystemExit) as error:
        package = listed.package if point else target.__module__
        raise PluginError(
            f'plugin "{entry.id}" (package {package}) failed to start: '
            f"{type(error).__name__}: {error}",
            hint="To refuse an option, raise ValueError.",
        ) from error
