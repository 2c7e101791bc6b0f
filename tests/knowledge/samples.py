"""A small dictionary with the faults of chinese-xinhua's text. The quotations are classical; the rest is our own."""

import hashlib
import json
from dataclasses import replace

from etl.chinese.readings import spoken_reading
from etl.knowledge import dictionary

FIELDS = ("word", "explanation", "derivation", "example")
RECORDS = [
    (
        "温故知新",
        "温温习；故旧的。指重读旧书而有新的体会。",
        "《论语·为政》温故而知新，可以为师矣。”",
        "旧书常读，才能～。★某人《读书记》",
    ),
    ("见义勇为", "形容遇到该做的事就勇敢去做。", "《论语·为政》见义不为，无勇也。”", "无"),
    ("拔苗助长", "比喻急于求成，反而坏事。", "见揠苗助长”。", "教孩子不能～。"),
    ("揠苗助长", "比喻急于求成，反而坏事。", "《孟子·公孙丑上》宋人有闵其苗之不长而揠之者。”", "无"),
    ("惊世骇俗", "形容言行奇特，使人震动。", "无", "无"),
    ("天长地久", "形容时间悠久。", "清·某人《二十年目睹之怪现状》第一回天长地久。”", "无"),
    ("心惊胆战", "形容心里非常害怕。", "《心经》无有恐怖。”", "无"),
]
WORDS = [
    *(record[0] for record in RECORDS),
    *"惊愚骇俗 俗不可耐 耐人寻味 一心一意 一模一样 高高兴兴 波涛汹涌 如虎添翼 狐假虎威 不揪不採 不揪不采".split(),
    *"助纣为虐 攻城掠地 绿水青山 春暖花开 为所欲为 素不相识 念念不忘".split(),
    *"精益求精 画蛇添足 一丝不苟 一丝不挂 粗心大意 幸灾乐祸 欢天喜地 欣喜若狂 闷闷不乐 奋不顾身 赴汤蹈火".split(),
    *"俗下文字 字斟句酌 酌古御今 今是昨非 非同寻常 常备不懈 肃然起敬 势在必得 得不偿失".split(),
]
READINGS = {
    "板上钉钉": "ban3 shang4 ding4 ding1",
    "没头没尾": "mei2 tou2 mo4 wei3",
    "攻城掠地": "gong1 cheng2 lve4 di4",
}


def spoken_words(helper):
    """The list as people say it, commonest first. A reading that the list gives wins."""
    return [w if w.text in READINGS else w.read_as(spoken_reading(w.text)) for w in helper.vocabulary().words()]


def write_dictionary(path):
    records = [dict(zip(FIELDS, record, strict=True)) for record in RECORDS]
    path.write_text(json.dumps(records, ensure_ascii=False), encoding="utf-8")
    return path


def as_xinhua(path, monkeypatch):
    """Only the file that has chinese-xinhua's checksum is repaired."""
    checksum = hashlib.sha256(path.read_bytes()).hexdigest()
    monkeypatch.setattr(dictionary, "XINHUA", replace(dictionary.XINHUA, checksum=checksum))
    return path
