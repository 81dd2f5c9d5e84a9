# One row of the table: from the real kernels' rates, and then the CSV of `decide NAME`.
function best_table(rates,    way, most) {
    for (way in rates) if (way != "none" && way != "compute" && rates[way] > most) most = rates[way]
    return most
}
function ties(ratio) { return ratio <= 1.05 && ratio >= 1 / 1.05 }

NR == FNR { if ($1 == name && $3 > real[$2]) real[$2] = $3; next }
$1 == "best" { picked = $2 }
sub(/\.gops_per_s$/, "", $1) { said[$1] = $2 + 0 }

END {
    best = best_table(real) > real["compute"] ? best_table(real) : real["compute"]
    ratio = best_table(said) / said["compute"]
    real_ratio = best_table(real) / real["compute"]
    holds = real[picked] >= 0.9 * best && ratio >= 0.7 * real_ratio && ratio <= 1.3 * real_ratio &&
        (ties(ratio) || !ties(real_ratio))
    printf "| `%s` | %s | %.4g | %.4g | %.4g | %.2f | %.2f | %s |\n", name, picked, said[picked], real[picked],
        best, ratio, real_ratio, holds ? "yes" : "NO"
    exit !holds
}
