"""A licence's text is never edited. scripts/rebuild_licences.py copies each from its source."""

import hashlib

from etl.files.paths import DATA

SHA256 = {
    "licences/32word.txt": "29a1863fed3e43af67f71636c87011f52b424d1480f3e031399aa7a154c7bcfc",
    "licences/GPL-3.txt": "3972dc9744f6499f0f9b2dbf76696f2ae7ad8af9b23dde66d6af86c9dfb36986",
    "licences/LGPL-3.txt": "e3a994d82e644b03a792a930f574002658412f62407f5fee083f2555c5f23118",
    "licences/MIT.txt": "d81899151063e6f564e00f127357dc53e3d239dfda01fdafe283c96b70b3b841",
    "licences/doddle.txt": "d8f01e2401ab1d4df2ced4d0822ea0a2a5caec4464cfe7c6a74653ec89e40e93",
    "licences/handle.txt": "bfd4997da38b0aebca6b43c1cfd28b0ccc1ad1c769d2d0357c4690556e6904f4",
    "licences/jionlp.txt": "c71d239df91726fc519c6eb72d318ec65820627232b2f796219e87dcf35d0ab4",
    "licences/nonebot-plugin-handle.txt": "301f648effcc33393799f413d5d8ddf349201fd8d2371893ecac9a197836218e",
    "licences/pyspellchecker.txt": "77d4907539a090578bd5e71fb0c90870c5c127c4cc571209015fd8576de6e2ec",
    "knowledge/licences/CC-BY-3.0.txt": "11dbf7126ae9794e4a7dc54334f3c82a67efcf22df888d396dc2ed707b2a3f9b",
    "knowledge/licences/CC-BY-SA-4.0.txt": "c871544d989d2db1b0d0b7788f5591f56731c039c7d51e7a8f8da74c5679115a",
    "knowledge/licences/Unicode-DFS-2016.txt": "7e2fdf4b011f9c21aa90d4f6f849883836282d9204133d4f9dcbe8916844ec1c",
    "knowledge/licences/Unicode.txt": "a295e9663a7df5c03c69fbecd9d4f7b69bfc034ac026664724babbd30d85d568",
}


def test_every_licence_is_as_its_source_wrote_it():
    texts = {path.relative_to(DATA).as_posix(): path.read_bytes() for path in DATA.glob("**/licences/*")}
    assert {name: hashlib.sha256(text).hexdigest() for name, text in texts.items()} == SHA256


def test_every_licence_is_named_in_the_credits():
    credits = "".join(path.read_text(encoding="utf-8") for path in DATA.glob("**/README.md"))
    assert [name for name in SHA256 if name.removeprefix("knowledge/") not in credits] == []
