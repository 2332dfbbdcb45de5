"""Four games that families know, each written with the kit."""

from .crazy_eights import CrazyEights
from .gin_rummy import GinRummy
from .go_fish import GoFish
from .hearts import Hearts

CLASSICS = (CrazyEights, GoFish, Hearts, GinRummy)
