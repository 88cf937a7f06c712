"""The revisions of Airstrike. Add an upgrade when a rule or a stored form changes, and never alter an old one."""

from counterfire.gamebase.revisions import Upgrade

UPGRADES: tuple[Upgrade, ...] = ()
