"""The two keys that type a sound in the Sogou and Xiaohe schemes, with the game's quirks."""

from etl.chinese.syllables import SOUNDS


def _layout(keys: str) -> dict[str, str]:
    return {spelling: entry[0] for entry in keys.split() for spelling in entry[2:].split(",")}


_INITIALS = _layout("v:zh i:ch u:sh")
_SHARED = "q:iu r:uan,van t:ve o:uo s:ong,iong f:en g:eng h:ang j:an v:ui m:ian"
_SOGOU = _layout(f"{_SHARED} w:ia,ua r:er y:uai,v p:un d:iang,uang k:ao l:ai ;:ing z:ei x:ie c:iao b:ou n:in")
_XIAOHE = _layout(f"{_SHARED} w:ei y:un p:ie d:ai k:ing,uai l:iang,uang z:ou x:ia,ua c:ao b:in n:iao")


def sogou(sound: str) -> str:
    initial, final = SOUNDS[sound]
    return _INITIALS.get(initial, initial or "o") + _SOGOU.get(final, final)


def xiaohe(sound: str) -> str:
    """A final with no key stays as spelled, so `jun` is three symbols here and in Sogou: `jvn`."""
    initial, final = SOUNDS[sound]
    return _INITIALS.get(initial, initial) + _XIAOHE.get(final, final)
