"""Telling the hosts, and the log, when the hall's disk is full and when it has space again."""

import logging

from ...language import Phrase
from ..link import Link
from ..storage.committer import Committer
from .hosts import Hosts
from .notices import notify

log = logging.getLogger(__name__)

DISK_FULL = Phrase(
    "The hall cannot save: its disk is full, or failing. Games wait until you free some space."
    " Nothing is lost, and you can still download the marks."
)
DISK_OK = Phrase("The hall can save again.")
# On a full disk small writes succeed now and then, so one that does is no proof of space.
MIN_FREE_BYTES = 128 * 1024


class DiskNotices:
    def __init__(self, committer: Committer, hosts: Hosts) -> None:
        self._committer = committer
        self._hosts = hosts
        self._full = False
        # The hosts who have been told that the disk is full.
        self._told: set[Link] = set()

    def update(self) -> None:
        """Send each host the notice that they lack, if any."""
        committer = self._committer
        full = committer.failing or (self._full and committer.free_bytes() < MIN_FREE_BYTES)
        code, message = ("disk_full", DISK_FULL) if full else ("disk_ok", DISK_OK)
        if full != self._full:
            self._full = full
            log.info("%s", message)
        hosts = self._hosts.links()
        for link in hosts:
            if full != (link in self._told):
                notify(committer.outbox, link, code, message)
        self._told = set(hosts if full else ())
