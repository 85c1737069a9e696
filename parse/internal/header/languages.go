package header

import "strings"

// foreignWords lists, for each stage, the usual status words in German, French, Spanish, Portuguese,
// Italian, Dutch, Polish, Swedish and Russian.
var foreignWords = [...]string{
	`vorgeschlagen, vorschlag, entwurf, offen, in diskussion, proposé, proposée, brouillon, en discussion, propuesto,
	propuesta, borrador, pendiente, proposto, proposta, rascunho, pendente, bozza, voorgesteld, proponowany, proponowana,
	föreslagen, предложено, предложен, черновик`,
	`akzeptiert, angenommen, beschlossen, entschieden, genehmigt, umgesetzt, accepté, acceptée, adopté, adoptée, approuvé,
	approuvée, validé, validée, aceptado, aceptada, aprobado, aprobada, implementado, implementada, vigente, aceito,
		aceita,
	aceite, aprovado, aprovada, accettato, accettata, approvato, approvata, geaccepteerd, aanvaard, goedgekeurd,
	zaakceptowany, zaakceptowana, zaakceptowane, przyjęty, przyjęta, antagen, godkänd, принято, принят, утверждено`,
	`abgelehnt, verworfen, zurückgezogen, rejeté, rejetée, refusé, refusée, abandonné, abandonnée, rechazado, rechazada,
	descartado, descartada, rejeitado, rejeitada, rifiutato, rifiutata, respinto, respinta, afgewezen, odrzucony,
		odrzucona,
	avvisad, отклонено, отклонён, отклонен`,
	`veraltet, überholt, obsolet, obsolète, déprécié, dépréciée, obsoleto, obsoleta, deprecado, deprecada, depreciado,
	depreciada, descontinuado, descontinuada, deprecato, deprecata, verouderd, vervallen, przestarzały, wycofany,
		föråldrad,
	устарело, устарел, отменено`,
	`ersetzt, abgelöst, remplacé, remplacée, reemplazado, reemplazada, sustituido, sustituida, superado, superada,
	substituído, substituída, sostituito, sostituita, superato, vervangen, zastąpiony, zastąpiona, ersatt, заменено,
	заменён, заменен`,
}

const foreignPartWords = "teilweise partiellement parcialmente parzialmente gedeeltelijk częściowo delvis частично"

// unspacedWords is the same for Chinese, Japanese and Korean, where a status is part of a longer word.
var unspacedWords = [...]string{
	"提议 提議 提案 草案 草稿 待定 讨论中 下書き 検討中 保留 未承認 제안 초안",
	"接受 采纳 採納 采用 批准 通过 实施 生效 採用 承認 採択 受理 決定 승인 채택 수락",
	"拒绝 拒絕 否决 驳回 未采纳 不采纳 却下 棄却 否決 不採用 거부 기각",
	"废弃 廢棄 弃用 棄用 废止 过时 廃止 非推奨 廃棄 폐기",
	"取代 替代 替换 置換 置き換え 代替 대체",
}

// unspacedStage returns the stage of the first such word in a value, or -1.
func unspacedStage(value string) int {
	const choices = 3
	found, first, named := -1, len(value), 0
	for stage, list := range unspacedWords {
		seen := false
		for word := range strings.FieldsSeq(list) {
			at := strings.Index(value, word)
			if seen = seen || at >= 0; at >= 0 && at < first {
				found, first = stage, at
			}
		}
		if seen {
			named++
		}
	}
	partly := strings.Contains(value, "部分") || strings.Contains(value, "一部") || strings.Contains(value, "일부")
	switch {
	case named >= choices:
		return -1
	case partly:
		return min(found, acceptedStage)
	}
	return found
}
