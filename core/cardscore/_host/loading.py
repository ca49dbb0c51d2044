"""From a user's entry to a plugin object."""

from collections.abc import Collection, Mapping

from .._base.errors import CardscoreError, ConfigError, PluginError
from .._model.listed import Listed
from . import discovery
from .config import Entry
from .options import defaults_of, instantiate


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
            raise ConfigError(f"{entry.source}{error}") from None
        target = discovery.load(point)
    listed = Listed(entry.id, entry.name, target, _entry_point=point)
    try:
        options = dict(entry.options)
        if entry.own_id and "id" in defaults_of(target):
            options["id"] = entry.own_id
        return listed.replace(plugin=instantiate(target, options))
    except CardscoreError as error:
        raise ConfigError(f'{entry.source}{kind} "{entry.id}": {error}') from error
    except (Exception, SystemExit) as error:
        package = listed.package if point else target.__module__
        raise PluginError(
            f'plugin "{entry.id}" (package {package}) failed to start: '
            f"{type(error).__name__}: {error}. To refuse an option, raise ValueError."
        ) from error
