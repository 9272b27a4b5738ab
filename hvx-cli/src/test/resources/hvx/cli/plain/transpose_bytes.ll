; bytes: out=n//64*64 a=n//64*64 b=0
; Transposes a byte matrix of 64 rows and n/64 columns.
source_filename = "plain/transpose_bytes.c"
target datalayout = "e-m:e-p:32:32:32-a:0-n16:32-i64:64:64-i32:32:32-i16:16:16-i1:8:8-f32:32:32-f64:64:64-v32:32:32-v64:64:64-v512:512:512-v1024:1024:1024-v2048:2048:2048"
target triple = "hexagon-unknown-linux-musl"

define dso_local void @kernel(ptr noalias noundef writeonly captures(none) %0, ptr noalias noundef readonly captures(none) %1, ptr noundef readnone captures(none) %2, i32 noundef %3, i32 noundef %4) local_unnamed_addr #0 {
  %6 = sdiv i32 %3, 64
  %7 = icmp sgt i32 %3, 63
  %8 = icmp ult i32 %6, 128
  %9 = and i32 %6, 33554304
  %10 = icmp eq i32 %6, %9
  br label %11

11:
  %12 = phi i32 [ 0, %5 ], [ %539, %538 ]
  %13 = getelementptr inbounds nuw i8, ptr %0, i32 %12
  br i1 %7, label %14, label %538

14:
  %15 = mul nuw nsw i32 %12, %6
  %16 = getelementptr i8, ptr %1, i32 %15
  br i1 %8, label %535, label %17

17:
  %18 = phi i32 [ %532, %17 ], [ 0, %14 ]
  %19 = getelementptr i8, ptr %16, i32 %18
  %20 = load <128 x i8>, ptr %19, align 1, !tbaa !6
  %21 = extractelement <128 x i8> %20, i64 0
  %22 = extractelement <128 x i8> %20, i64 1
  %23 = extractelement <128 x i8> %20, i64 2
  %24 = extractelement <128 x i8> %20, i64 3
  %25 = extractelement <128 x i8> %20, i64 4
  %26 = extractelement <128 x i8> %20, i64 5
  %27 = extractelement <128 x i8> %20, i64 6
  %28 = extractelement <128 x i8> %20, i64 7
  %29 = extractelement <128 x i8> %20, i64 8
  %30 = extractelement <128 x i8> %20, i64 9
  %31 = extractelement <128 x i8> %20, i64 10
  %32 = extractelement <128 x i8> %20, i64 11
  %33 = extractelement <128 x i8> %20, i64 12
  %34 = extractelement <128 x i8> %20, i64 13
  %35 = extractelement <128 x i8> %20, i64 14
  %36 = extractelement <128 x i8> %20, i64 15
  %37 = extractelement <128 x i8> %20, i64 16
  %38 = extractelement <128 x i8> %20, i64 17
  %39 = extractelement <128 x i8> %20, i64 18
  %40 = extractelement <128 x i8> %20, i64 19
  %41 = extractelement <128 x i8> %20, i64 20
  %42 = extractelement <128 x i8> %20, i64 21
  %43 = extractelement <128 x i8> %20, i64 22
  %44 = extractelement <128 x i8> %20, i64 23
  %45 = extractelement <128 x i8> %20, i64 24
  %46 = extractelement <128 x i8> %20, i64 25
  %47 = extractelement <128 x i8> %20, i64 26
  %48 = extractelement <128 x i8> %20, i64 27
  %49 = extractelement <128 x i8> %20, i64 28
  %50 = extractelement <128 x i8> %20, i64 29
  %51 = extractelement <128 x i8> %20, i64 30
  %52 = extractelement <128 x i8> %20, i64 31
  %53 = extractelement <128 x i8> %20, i64 32
  %54 = extractelement <128 x i8> %20, i64 33
  %55 = extractelement <128 x i8> %20, i64 34
  %56 = extractelement <128 x i8> %20, i64 35
  %57 = extractelement <128 x i8> %20, i64 36
  %58 = extractelement <128 x i8> %20, i64 37
  %59 = extractelement <128 x i8> %20, i64 38
  %60 = extractelement <128 x i8> %20, i64 39
  %61 = extractelement <128 x i8> %20, i64 40
  %62 = extractelement <128 x i8> %20, i64 41
  %63 = extractelement <128 x i8> %20, i64 42
  %64 = extractelement <128 x i8> %20, i64 43
  %65 = extractelement <128 x i8> %20, i64 44
  %66 = extractelement <128 x i8> %20, i64 45
  %67 = extractelement <128 x i8> %20, i64 46
  %68 = extractelement <128 x i8> %20, i64 47
  %69 = extractelement <128 x i8> %20, i64 48
  %70 = extractelement <128 x i8> %20, i64 49
  %71 = extractelement <128 x i8> %20, i64 50
  %72 = extractelement <128 x i8> %20, i64 51
  %73 = extractelement <128 x i8> %20, i64 52
  %74 = extractelement <128 x i8> %20, i64 53
  %75 = extractelement <128 x i8> %20, i64 54
  %76 = extractelement <128 x i8> %20, i64 55
  %77 = extractelement <128 x i8> %20, i64 56
  %78 = extractelement <128 x i8> %20, i64 57
  %79 = extractelement <128 x i8> %20, i64 58
  %80 = extractelement <128 x i8> %20, i64 59
  %81 = extractelement <128 x i8> %20, i64 60
  %82 = extractelement <128 x i8> %20, i64 61
  %83 = extractelement <128 x i8> %20, i64 62
  %84 = extractelement <128 x i8> %20, i64 63
  %85 = extractelement <128 x i8> %20, i64 64
  %86 = extractelement <128 x i8> %20, i64 65
  %87 = extractelement <128 x i8> %20, i64 66
  %88 = extractelement <128 x i8> %20, i64 67
  %89 = extractelement <128 x i8> %20, i64 68
  %90 = extractelement <128 x i8> %20, i64 69
  %91 = extractelement <128 x i8> %20, i64 70
  %92 = extractelement <128 x i8> %20, i64 71
  %93 = extractelement <128 x i8> %20, i64 72
  %94 = extractelement <128 x i8> %20, i64 73
  %95 = extractelement <128 x i8> %20, i64 74
  %96 = extractelement <128 x i8> %20, i64 75
  %97 = extractelement <128 x i8> %20, i64 76
  %98 = extractelement <128 x i8> %20, i64 77
  %99 = extractelement <128 x i8> %20, i64 78
  %100 = extractelement <128 x i8> %20, i64 79
  %101 = extractelement <128 x i8> %20, i64 80
  %102 = extractelement <128 x i8> %20, i64 81
  %103 = extractelement <128 x i8> %20, i64 82
  %104 = extractelement <128 x i8> %20, i64 83
  %105 = extractelement <128 x i8> %20, i64 84
  %106 = extractelement <128 x i8> %20, i64 85
  %107 = extractelement <128 x i8> %20, i64 86
  %108 = extractelement <128 x i8> %20, i64 87
  %109 = extractelement <128 x i8> %20, i64 88
  %110 = extractelement <128 x i8> %20, i64 89
  %111 = extractelement <128 x i8> %20, i64 90
  %112 = extractelement <128 x i8> %20, i64 91
  %113 = extractelement <128 x i8> %20, i64 92
  %114 = extractelement <128 x i8> %20, i64 93
  %115 = extractelement <128 x i8> %20, i64 94
  %116 = extractelement <128 x i8> %20, i64 95
  %117 = extractelement <128 x i8> %20, i64 96
  %118 = extractelement <128 x i8> %20, i64 97
  %119 = extractelement <128 x i8> %20, i64 98
  %120 = extractelement <128 x i8> %20, i64 99
  %121 = extractelement <128 x i8> %20, i64 100
  %122 = extractelement <128 x i8> %20, i64 101
  %123 = extractelement <128 x i8> %20, i64 102
  %124 = extractelement <128 x i8> %20, i64 103
  %125 = extractelement <128 x i8> %20, i64 104
  %126 = extractelement <128 x i8> %20, i64 105
  %127 = extractelement <128 x i8> %20, i64 106
  %128 = extractelement <128 x i8> %20, i64 107
  %129 = extractelement <128 x i8> %20, i64 108
  %130 = extractelement <128 x i8> %20, i64 109
  %131 = extractelement <128 x i8> %20, i64 110
  %132 = extractelement <128 x i8> %20, i64 111
  %133 = extractelement <128 x i8> %20, i64 112
  %134 = extractelement <128 x i8> %20, i64 113
  %135 = extractelement <128 x i8> %20, i64 114
  %136 = extractelement <128 x i8> %20, i64 115
  %137 = extractelement <128 x i8> %20, i64 116
  %138 = extractelement <128 x i8> %20, i64 117
  %139 = extractelement <128 x i8> %20, i64 118
  %140 = extractelement <128 x i8> %20, i64 119
  %141 = extractelement <128 x i8> %20, i64 120
  %142 = extractelement <128 x i8> %20, i64 121
  %143 = extractelement <128 x i8> %20, i64 122
  %144 = extractelement <128 x i8> %20, i64 123
  %145 = extractelement <128 x i8> %20, i64 124
  %146 = extractelement <128 x i8> %20, i64 125
  %147 = extractelement <128 x i8> %20, i64 126
  %148 = extractelement <128 x i8> %20, i64 127
  %149 = shl nsw i32 %18, 6
  %150 = shl i32 %18, 6
  %151 = shl i32 %18, 6
  %152 = shl i32 %18, 6
  %153 = shl i32 %18, 6
  %154 = shl i32 %18, 6
  %155 = shl i32 %18, 6
  %156 = shl i32 %18, 6
  %157 = shl i32 %18, 6
  %158 = shl i32 %18, 6
  %159 = shl i32 %18, 6
  %160 = shl i32 %18, 6
  %161 = shl i32 %18, 6
  %162 = shl i32 %18, 6
  %163 = shl i32 %18, 6
  %164 = shl i32 %18, 6
  %165 = shl i32 %18, 6
  %166 = shl i32 %18, 6
  %167 = shl i32 %18, 6
  %168 = shl i32 %18, 6
  %169 = shl i32 %18, 6
  %170 = shl i32 %18, 6
  %171 = shl i32 %18, 6
  %172 = shl i32 %18, 6
  %173 = shl i32 %18, 6
  %174 = shl i32 %18, 6
  %175 = shl i32 %18, 6
  %176 = shl i32 %18, 6
  %177 = shl i32 %18, 6
  %178 = shl i32 %18, 6
  %179 = shl i32 %18, 6
  %180 = shl i32 %18, 6
  %181 = shl i32 %18, 6
  %182 = shl i32 %18, 6
  %183 = shl i32 %18, 6
  %184 = shl i32 %18, 6
  %185 = shl i32 %18, 6
  %186 = shl i32 %18, 6
  %187 = shl i32 %18, 6
  %188 = shl i32 %18, 6
  %189 = shl i32 %18, 6
  %190 = shl i32 %18, 6
  %191 = shl i32 %18, 6
  %192 = shl i32 %18, 6
  %193 = shl i32 %18, 6
  %194 = shl i32 %18, 6
  %195 = shl i32 %18, 6
  %196 = shl i32 %18, 6
  %197 = shl i32 %18, 6
  %198 = shl i32 %18, 6
  %199 = shl i32 %18, 6
  %200 = shl i32 %18, 6
  %201 = shl i32 %18, 6
  %202 = shl i32 %18, 6
  %203 = shl i32 %18, 6
  %204 = shl i32 %18, 6
  %205 = shl i32 %18, 6
  %206 = shl i32 %18, 6
  %207 = shl i32 %18, 6
  %208 = shl i32 %18, 6
  %209 = shl i32 %18, 6
  %210 = shl i32 %18, 6
  %211 = shl i32 %18, 6
  %212 = shl i32 %18, 6
  %213 = shl i32 %18, 6
  %214 = shl i32 %18, 6
  %215 = shl i32 %18, 6
  %216 = shl i32 %18, 6
  %217 = shl i32 %18, 6
  %218 = shl i32 %18, 6
  %219 = shl i32 %18, 6
  %220 = shl i32 %18, 6
  %221 = shl i32 %18, 6
  %222 = shl i32 %18, 6
  %223 = shl i32 %18, 6
  %224 = shl i32 %18, 6
  %225 = shl i32 %18, 6
  %226 = shl i32 %18, 6
  %227 = shl i32 %18, 6
  %228 = shl i32 %18, 6
  %229 = shl i32 %18, 6
  %230 = shl i32 %18, 6
  %231 = shl i32 %18, 6
  %232 = shl i32 %18, 6
  %233 = shl i32 %18, 6
  %234 = shl i32 %18, 6
  %235 = shl i32 %18, 6
  %236 = shl i32 %18, 6
  %237 = shl i32 %18, 6
  %238 = shl i32 %18, 6
  %239 = shl i32 %18, 6
  %240 = shl i32 %18, 6
  %241 = shl i32 %18, 6
  %242 = shl i32 %18, 6
  %243 = shl i32 %18, 6
  %244 = shl i32 %18, 6
  %245 = shl i32 %18, 6
  %246 = shl i32 %18, 6
  %247 = shl i32 %18, 6
  %248 = shl i32 %18, 6
  %249 = shl i32 %18, 6
  %250 = shl i32 %18, 6
  %251 = shl i32 %18, 6
  %252 = shl i32 %18, 6
  %253 = shl i32 %18, 6
  %254 = shl i32 %18, 6
  %255 = shl i32 %18, 6
  %256 = shl i32 %18, 6
  %257 = shl i32 %18, 6
  %258 = shl i32 %18, 6
  %259 = shl i32 %18, 6
  %260 = shl i32 %18, 6
  %261 = shl i32 %18, 6
  %262 = shl i32 %18, 6
  %263 = shl i32 %18, 6
  %264 = shl i32 %18, 6
  %265 = shl i32 %18, 6
  %266 = shl i32 %18, 6
  %267 = shl i32 %18, 6
  %268 = shl i32 %18, 6
  %269 = shl i32 %18, 6
  %270 = shl i32 %18, 6
  %271 = shl i32 %18, 6
  %272 = shl i32 %18, 6
  %273 = shl i32 %18, 6
  %274 = shl i32 %18, 6
  %275 = shl i32 %18, 6
  %276 = shl i32 %18, 6
  %277 = getelementptr inbounds nuw i8, ptr %13, i32 %149
  %278 = getelementptr inbounds nuw i8, ptr %13, i32 %150
  %279 = getelementptr inbounds nuw i8, ptr %278, i32 64
  %280 = getelementptr inbounds nuw i8, ptr %13, i32 %151
  %281 = getelementptr inbounds nuw i8, ptr %280, i32 128
  %282 = getelementptr inbounds nuw i8, ptr %13, i32 %152
  %283 = getelementptr inbounds nuw i8, ptr %282, i32 192
  %284 = getelementptr inbounds nuw i8, ptr %13, i32 %153
  %285 = getelementptr inbounds nuw i8, ptr %284, i32 256
  %286 = getelementptr inbounds nuw i8, ptr %13, i32 %154
  %287 = getelementptr inbounds nuw i8, ptr %286, i32 320
  %288 = getelementptr inbounds nuw i8, ptr %13, i32 %155
  %289 = getelementptr inbounds nuw i8, ptr %288, i32 384
  %290 = getelementptr inbounds nuw i8, ptr %13, i32 %156
  %291 = getelementptr inbounds nuw i8, ptr %290, i32 448
  %292 = getelementptr inbounds nuw i8, ptr %13, i32 %157
  %293 = getelementptr inbounds nuw i8, ptr %292, i32 512
  %294 = getelementptr inbounds nuw i8, ptr %13, i32 %158
  %295 = getelementptr inbounds nuw i8, ptr %294, i32 576
  %296 = getelementptr inbounds nuw i8, ptr %13, i32 %159
  %297 = getelementptr inbounds nuw i8, ptr %296, i32 640
  %298 = getelementptr inbounds nuw i8, ptr %13, i32 %160
  %299 = getelementptr inbounds nuw i8, ptr %298, i32 704
  %300 = getelementptr inbounds nuw i8, ptr %13, i32 %161
  %301 = getelementptr inbounds nuw i8, ptr %300, i32 768
  %302 = getelementptr inbounds nuw i8, ptr %13, i32 %162
  %303 = getelementptr inbounds nuw i8, ptr %302, i32 832
  %304 = getelementptr inbounds nuw i8, ptr %13, i32 %163
  %305 = getelementptr inbounds nuw i8, ptr %304, i32 896
  %306 = getelementptr inbounds nuw i8, ptr %13, i32 %164
  %307 = getelementptr inbounds nuw i8, ptr %306, i32 960
  %308 = getelementptr inbounds nuw i8, ptr %13, i32 %165
  %309 = getelementptr inbounds nuw i8, ptr %308, i32 1024
  %310 = getelementptr inbounds nuw i8, ptr %13, i32 %166
  %311 = getelementptr inbounds nuw i8, ptr %310, i32 1088
  %312 = getelementptr inbounds nuw i8, ptr %13, i32 %167
  %313 = getelementptr inbounds nuw i8, ptr %312, i32 1152
  %314 = getelementptr inbounds nuw i8, ptr %13, i32 %168
  %315 = getelementptr inbounds nuw i8, ptr %314, i32 1216
  %316 = getelementptr inbounds nuw i8, ptr %13, i32 %169
  %317 = getelementptr inbounds nuw i8, ptr %316, i32 1280
  %318 = getelementptr inbounds nuw i8, ptr %13, i32 %170
  %319 = getelementptr inbounds nuw i8, ptr %318, i32 1344
  %320 = getelementptr inbounds nuw i8, ptr %13, i32 %171
  %321 = getelementptr inbounds nuw i8, ptr %320, i32 1408
  %322 = getelementptr inbounds nuw i8, ptr %13, i32 %172
  %323 = getelementptr inbounds nuw i8, ptr %322, i32 1472
  %324 = getelementptr inbounds nuw i8, ptr %13, i32 %173
  %325 = getelementptr inbounds nuw i8, ptr %324, i32 1536
  %326 = getelementptr inbounds nuw i8, ptr %13, i32 %174
  %327 = getelementptr inbounds nuw i8, ptr %326, i32 1600
  %328 = getelementptr inbounds nuw i8, ptr %13, i32 %175
  %329 = getelementptr inbounds nuw i8, ptr %328, i32 1664
  %330 = getelementptr inbounds nuw i8, ptr %13, i32 %176
  %331 = getelementptr inbounds nuw i8, ptr %330, i32 1728
  %332 = getelementptr inbounds nuw i8, ptr %13, i32 %177
  %333 = getelementptr inbounds nuw i8, ptr %332, i32 1792
  %334 = getelementptr inbounds nuw i8, ptr %13, i32 %178
  %335 = getelementptr inbounds nuw i8, ptr %334, i32 1856
  %336 = getelementptr inbounds nuw i8, ptr %13, i32 %179
  %337 = getelementptr inbounds nuw i8, ptr %336, i32 1920
  %338 = getelementptr inbounds nuw i8, ptr %13, i32 %180
  %339 = getelementptr inbounds nuw i8, ptr %338, i32 1984
  %340 = getelementptr inbounds nuw i8, ptr %13, i32 %181
  %341 = getelementptr inbounds nuw i8, ptr %340, i32 2048
  %342 = getelementptr inbounds nuw i8, ptr %13, i32 %182
  %343 = getelementptr inbounds nuw i8, ptr %342, i32 2112
  %344 = getelementptr inbounds nuw i8, ptr %13, i32 %183
  %345 = getelementptr inbounds nuw i8, ptr %344, i32 2176
  %346 = getelementptr inbounds nuw i8, ptr %13, i32 %184
  %347 = getelementptr inbounds nuw i8, ptr %346, i32 2240
  %348 = getelementptr inbounds nuw i8, ptr %13, i32 %185
  %349 = getelementptr inbounds nuw i8, ptr %348, i32 2304
  %350 = getelementptr inbounds nuw i8, ptr %13, i32 %186
  %351 = getelementptr inbounds nuw i8, ptr %350, i32 2368
  %352 = getelementptr inbounds nuw i8, ptr %13, i32 %187
  %353 = getelementptr inbounds nuw i8, ptr %352, i32 2432
  %354 = getelementptr inbounds nuw i8, ptr %13, i32 %188
  %355 = getelementptr inbounds nuw i8, ptr %354, i32 2496
  %356 = getelementptr inbounds nuw i8, ptr %13, i32 %189
  %357 = getelementptr inbounds nuw i8, ptr %356, i32 2560
  %358 = getelementptr inbounds nuw i8, ptr %13, i32 %190
  %359 = getelementptr inbounds nuw i8, ptr %358, i32 2624
  %360 = getelementptr inbounds nuw i8, ptr %13, i32 %191
  %361 = getelementptr inbounds nuw i8, ptr %360, i32 2688
  %362 = getelementptr inbounds nuw i8, ptr %13, i32 %192
  %363 = getelementptr inbounds nuw i8, ptr %362, i32 2752
  %364 = getelementptr inbounds nuw i8, ptr %13, i32 %193
  %365 = getelementptr inbounds nuw i8, ptr %364, i32 2816
  %366 = getelementptr inbounds nuw i8, ptr %13, i32 %194
  %367 = getelementptr inbounds nuw i8, ptr %366, i32 2880
  %368 = getelementptr inbounds nuw i8, ptr %13, i32 %195
  %369 = getelementptr inbounds nuw i8, ptr %368, i32 2944
  %370 = getelementptr inbounds nuw i8, ptr %13, i32 %196
  %371 = getelementptr inbounds nuw i8, ptr %370, i32 3008
  %372 = getelementptr inbounds nuw i8, ptr %13, i32 %197
  %373 = getelementptr inbounds nuw i8, ptr %372, i32 3072
  %374 = getelementptr inbounds nuw i8, ptr %13, i32 %198
  %375 = getelementptr inbounds nuw i8, ptr %374, i32 3136
  %376 = getelementptr inbounds nuw i8, ptr %13, i32 %199
  %377 = getelementptr inbounds nuw i8, ptr %376, i32 3200
  %378 = getelementptr inbounds nuw i8, ptr %13, i32 %200
  %379 = getelementptr inbounds nuw i8, ptr %378, i32 3264
  %380 = getelementptr inbounds nuw i8, ptr %13, i32 %201
  %381 = getelementptr inbounds nuw i8, ptr %380, i32 3328
  %382 = getelementptr inbounds nuw i8, ptr %13, i32 %202
  %383 = getelementptr inbounds nuw i8, ptr %382, i32 3392
  %384 = getelementptr inbounds nuw i8, ptr %13, i32 %203
  %385 = getelementptr inbounds nuw i8, ptr %384, i32 3456
  %386 = getelementptr inbounds nuw i8, ptr %13, i32 %204
  %387 = getelementptr inbounds nuw i8, ptr %386, i32 3520
  %388 = getelementptr inbounds nuw i8, ptr %13, i32 %205
  %389 = getelementptr inbounds nuw i8, ptr %388, i32 3584
  %390 = getelementptr inbounds nuw i8, ptr %13, i32 %206
  %391 = getelementptr inbounds nuw i8, ptr %390, i32 3648
  %392 = getelementptr inbounds nuw i8, ptr %13, i32 %207
  %393 = getelementptr inbounds nuw i8, ptr %392, i32 3712
  %394 = getelementptr inbounds nuw i8, ptr %13, i32 %208
  %395 = getelementptr inbounds nuw i8, ptr %394, i32 3776
  %396 = getelementptr inbounds nuw i8, ptr %13, i32 %209
  %397 = getelementptr inbounds nuw i8, ptr %396, i32 3840
  %398 = getelementptr inbounds nuw i8, ptr %13, i32 %210
  %399 = getelementptr inbounds nuw i8, ptr %398, i32 3904
  %400 = getelementptr inbounds nuw i8, ptr %13, i32 %211
  %401 = getelementptr inbounds nuw i8, ptr %400, i32 3968
  %402 = getelementptr inbounds nuw i8, ptr %13, i32 %212
  %403 = getelementptr inbounds nuw i8, ptr %402, i32 4032
  %404 = getelementptr inbounds nuw i8, ptr %13, i32 %213
  %405 = getelementptr inbounds nuw i8, ptr %404, i32 4096
  %406 = getelementptr inbounds nuw i8, ptr %13, i32 %214
  %407 = getelementptr inbounds nuw i8, ptr %406, i32 4160
  %408 = getelementptr inbounds nuw i8, ptr %13, i32 %215
  %409 = getelementptr inbounds nuw i8, ptr %408, i32 4224
  %410 = getelementptr inbounds nuw i8, ptr %13, i32 %216
  %411 = getelementptr inbounds nuw i8, ptr %410, i32 4288
  %412 = getelementptr inbounds nuw i8, ptr %13, i32 %217
  %413 = getelementptr inbounds nuw i8, ptr %412, i32 4352
  %414 = getelementptr inbounds nuw i8, ptr %13, i32 %218
  %415 = getelementptr inbounds nuw i8, ptr %414, i32 4416
  %416 = getelementptr inbounds nuw i8, ptr %13, i32 %219
  %417 = getelementptr inbounds nuw i8, ptr %416, i32 4480
  %418 = getelementptr inbounds nuw i8, ptr %13, i32 %220
  %419 = getelementptr inbounds nuw i8, ptr %418, i32 4544
  %420 = getelementptr inbounds nuw i8, ptr %13, i32 %221
  %421 = getelementptr inbounds nuw i8, ptr %420, i32 4608
  %422 = getelementptr inbounds nuw i8, ptr %13, i32 %222
  %423 = getelementptr inbounds nuw i8, ptr %422, i32 4672
  %424 = getelementptr inbounds nuw i8, ptr %13, i32 %223
  %425 = getelementptr inbounds nuw i8, ptr %424, i32 4736
  %426 = getelementptr inbounds nuw i8, ptr %13, i32 %224
  %427 = getelementptr inbounds nuw i8, ptr %426, i32 4800
  %428 = getelementptr inbounds nuw i8, ptr %13, i32 %225
  %429 = getelementptr inbounds nuw i8, ptr %428, i32 4864
  %430 = getelementptr inbounds nuw i8, ptr %13, i32 %226
  %431 = getelementptr inbounds nuw i8, ptr %430, i32 4928
  %432 = getelementptr inbounds nuw i8, ptr %13, i32 %227
  %433 = getelementptr inbounds nuw i8, ptr %432, i32 4992
  %434 = getelementptr inbounds nuw i8, ptr %13, i32 %228
  %435 = getelementptr inbounds nuw i8, ptr %434, i32 5056
  %436 = getelementptr inbounds nuw i8, ptr %13, i32 %229
  %437 = getelementptr inbounds nuw i8, ptr %436, i32 5120
  %438 = getelementptr inbounds nuw i8, ptr %13, i32 %230
  %439 = getelementptr inbounds nuw i8, ptr %438, i32 5184
  %440 = getelementptr inbounds nuw i8, ptr %13, i32 %231
  %441 = getelementptr inbounds nuw i8, ptr %440, i32 5248
  %442 = getelementptr inbounds nuw i8, ptr %13, i32 %232
  %443 = getelementptr inbounds nuw i8, ptr %442, i32 5312
  %444 = getelementptr inbounds nuw i8, ptr %13, i32 %233
  %445 = getelementptr inbounds nuw i8, ptr %444, i32 5376
  %446 = getelementptr inbounds nuw i8, ptr %13, i32 %234
  %447 = getelementptr inbounds nuw i8, ptr %446, i32 5440
  %448 = getelementptr inbounds nuw i8, ptr %13, i32 %235
  %449 = getelementptr inbounds nuw i8, ptr %448, i32 5504
  %450 = getelementptr inbounds nuw i8, ptr %13, i32 %236
  %451 = getelementptr inbounds nuw i8, ptr %450, i32 5568
  %452 = getelementptr inbounds nuw i8, ptr %13, i32 %237
  %453 = getelementptr inbounds nuw i8, ptr %452, i32 5632
  %454 = getelementptr inbounds nuw i8, ptr %13, i32 %238
  %455 = getelementptr inbounds nuw i8, ptr %454, i32 5696
  %456 = getelementptr inbounds nuw i8, ptr %13, i32 %239
  %457 = getelementptr inbounds nuw i8, ptr %456, i32 5760
  %458 = getelementptr inbounds nuw i8, ptr %13, i32 %240
  %459 = getelementptr inbounds nuw i8, ptr %458, i32 5824
  %460 = getelementptr inbounds nuw i8, ptr %13, i32 %241
  %461 = getelementptr inbounds nuw i8, ptr %460, i32 5888
  %462 = getelementptr inbounds nuw i8, ptr %13, i32 %242
  %463 = getelementptr inbounds nuw i8, ptr %462, i32 5952
  %464 = getelementptr inbounds nuw i8, ptr %13, i32 %243
  %465 = getelementptr inbounds nuw i8, ptr %464, i32 6016
  %466 = getelementptr inbounds nuw i8, ptr %13, i32 %244
  %467 = getelementptr inbounds nuw i8, ptr %466, i32 6080
  %468 = getelementptr inbounds nuw i8, ptr %13, i32 %245
  %469 = getelementptr inbounds nuw i8, ptr %468, i32 6144
  %470 = getelementptr inbounds nuw i8, ptr %13, i32 %246
  %471 = getelementptr inbounds nuw i8, ptr %470, i32 6208
  %472 = getelementptr inbounds nuw i8, ptr %13, i32 %247
  %473 = getelementptr inbounds nuw i8, ptr %472, i32 6272
  %474 = getelementptr inbounds nuw i8, ptr %13, i32 %248
  %475 = getelementptr inbounds nuw i8, ptr %474, i32 6336
  %476 = getelementptr inbounds nuw i8, ptr %13, i32 %249
  %477 = getelementptr inbounds nuw i8, ptr %476, i32 6400
  %478 = getelementptr inbounds nuw i8, ptr %13, i32 %250
  %479 = getelementptr inbounds nuw i8, ptr %478, i32 6464
  %480 = getelementptr inbounds nuw i8, ptr %13, i32 %251
  %481 = getelementptr inbounds nuw i8, ptr %480, i32 6528
  %482 = getelementptr inbounds nuw i8, ptr %13, i32 %252
  %483 = getelementptr inbounds nuw i8, ptr %482, i32 6592
  %484 = getelementptr inbounds nuw i8, ptr %13, i32 %253
  %485 = getelementptr inbounds nuw i8, ptr %484, i32 6656
  %486 = getelementptr inbounds nuw i8, ptr %13, i32 %254
  %487 = getelementptr inbounds nuw i8, ptr %486, i32 6720
  %488 = getelementptr inbounds nuw i8, ptr %13, i32 %255
  %489 = getelementptr inbounds nuw i8, ptr %488, i32 6784
  %490 = getelementptr inbounds nuw i8, ptr %13, i32 %256
  %491 = getelementptr inbounds nuw i8, ptr %490, i32 6848
  %492 = getelementptr inbounds nuw i8, ptr %13, i32 %257
  %493 = getelementptr inbounds nuw i8, ptr %492, i32 6912
  %494 = getelementptr inbounds nuw i8, ptr %13, i32 %258
  %495 = getelementptr inbounds nuw i8, ptr %494, i32 6976
  %496 = getelementptr inbounds nuw i8, ptr %13, i32 %259
  %497 = getelementptr inbounds nuw i8, ptr %496, i32 7040
  %498 = getelementptr inbounds nuw i8, ptr %13, i32 %260
  %499 = getelementptr inbounds nuw i8, ptr %498, i32 7104
  %500 = getelementptr inbounds nuw i8, ptr %13, i32 %261
  %501 = getelementptr inbounds nuw i8, ptr %500, i32 7168
  %502 = getelementptr inbounds nuw i8, ptr %13, i32 %262
  %503 = getelementptr inbounds nuw i8, ptr %502, i32 7232
  %504 = getelementptr inbounds nuw i8, ptr %13, i32 %263
  %505 = getelementptr inbounds nuw i8, ptr %504, i32 7296
  %506 = getelementptr inbounds nuw i8, ptr %13, i32 %264
  %507 = getelementptr inbounds nuw i8, ptr %506, i32 7360
  %508 = getelementptr inbounds nuw i8, ptr %13, i32 %265
  %509 = getelementptr inbounds nuw i8, ptr %508, i32 7424
  %510 = getelementptr inbounds nuw i8, ptr %13, i32 %266
  %511 = getelementptr inbounds nuw i8, ptr %510, i32 7488
  %512 = getelementptr inbounds nuw i8, ptr %13, i32 %267
  %513 = getelementptr inbounds nuw i8, ptr %512, i32 7552
  %514 = getelementptr inbounds nuw i8, ptr %13, i32 %268
  %515 = getelementptr inbounds nuw i8, ptr %514, i32 7616
  %516 = getelementptr inbounds nuw i8, ptr %13, i32 %269
  %517 = getelementptr inbounds nuw i8, ptr %516, i32 7680
  %518 = getelementptr inbounds nuw i8, ptr %13, i32 %270
  %519 = getelementptr inbounds nuw i8, ptr %518, i32 7744
  %520 = getelementptr inbounds nuw i8, ptr %13, i32 %271
  %521 = getelementptr inbounds nuw i8, ptr %520, i32 7808
  %522 = getelementptr inbounds nuw i8, ptr %13, i32 %272
  %523 = getelementptr inbounds nuw i8, ptr %522, i32 7872
  %524 = getelementptr inbounds nuw i8, ptr %13, i32 %273
  %525 = getelementptr inbounds nuw i8, ptr %524, i32 7936
  %526 = getelementptr inbounds nuw i8, ptr %13, i32 %274
  %527 = getelementptr inbounds nuw i8, ptr %526, i32 8000
  %528 = getelementptr inbounds nuw i8, ptr %13, i32 %275
  %529 = getelementptr inbounds nuw i8, ptr %528, i32 8064
  %530 = getelementptr inbounds nuw i8, ptr %13, i32 %276
  %531 = getelementptr inbounds nuw i8, ptr %530, i32 8128
  store i8 %21, ptr %277, align 1, !tbaa !6
  store i8 %22, ptr %279, align 1, !tbaa !6
  store i8 %23, ptr %281, align 1, !tbaa !6
  store i8 %24, ptr %283, align 1, !tbaa !6
  store i8 %25, ptr %285, align 1, !tbaa !6
  store i8 %26, ptr %287, align 1, !tbaa !6
  store i8 %27, ptr %289, align 1, !tbaa !6
  store i8 %28, ptr %291, align 1, !tbaa !6
  store i8 %29, ptr %293, align 1, !tbaa !6
  store i8 %30, ptr %295, align 1, !tbaa !6
  store i8 %31, ptr %297, align 1, !tbaa !6
  store i8 %32, ptr %299, align 1, !tbaa !6
  store i8 %33, ptr %301, align 1, !tbaa !6
  store i8 %34, ptr %303, align 1, !tbaa !6
  store i8 %35, ptr %305, align 1, !tbaa !6
  store i8 %36, ptr %307, align 1, !tbaa !6
  store i8 %37, ptr %309, align 1, !tbaa !6
  store i8 %38, ptr %311, align 1, !tbaa !6
  store i8 %39, ptr %313, align 1, !tbaa !6
  store i8 %40, ptr %315, align 1, !tbaa !6
  store i8 %41, ptr %317, align 1, !tbaa !6
  store i8 %42, ptr %319, align 1, !tbaa !6
  store i8 %43, ptr %321, align 1, !tbaa !6
  store i8 %44, ptr %323, align 1, !tbaa !6
  store i8 %45, ptr %325, align 1, !tbaa !6
  store i8 %46, ptr %327, align 1, !tbaa !6
  store i8 %47, ptr %329, align 1, !tbaa !6
  store i8 %48, ptr %331, align 1, !tbaa !6
  store i8 %49, ptr %333, align 1, !tbaa !6
  store i8 %50, ptr %335, align 1, !tbaa !6
  store i8 %51, ptr %337, align 1, !tbaa !6
  store i8 %52, ptr %339, align 1, !tbaa !6
  store i8 %53, ptr %341, align 1, !tbaa !6
  store i8 %54, ptr %343, align 1, !tbaa !6
  store i8 %55, ptr %345, align 1, !tbaa !6
  store i8 %56, ptr %347, align 1, !tbaa !6
  store i8 %57, ptr %349, align 1, !tbaa !6
  store i8 %58, ptr %351, align 1, !tbaa !6
  store i8 %59, ptr %353, align 1, !tbaa !6
  store i8 %60, ptr %355, align 1, !tbaa !6
  store i8 %61, ptr %357, align 1, !tbaa !6
  store i8 %62, ptr %359, align 1, !tbaa !6
  store i8 %63, ptr %361, align 1, !tbaa !6
  store i8 %64, ptr %363, align 1, !tbaa !6
  store i8 %65, ptr %365, align 1, !tbaa !6
  store i8 %66, ptr %367, align 1, !tbaa !6
  store i8 %67, ptr %369, align 1, !tbaa !6
  store i8 %68, ptr %371, align 1, !tbaa !6
  store i8 %69, ptr %373, align 1, !tbaa !6
  store i8 %70, ptr %375, align 1, !tbaa !6
  store i8 %71, ptr %377, align 1, !tbaa !6
  store i8 %72, ptr %379, align 1, !tbaa !6
  store i8 %73, ptr %381, align 1, !tbaa !6
  store i8 %74, ptr %383, align 1, !tbaa !6
  store i8 %75, ptr %385, align 1, !tbaa !6
  store i8 %76, ptr %387, align 1, !tbaa !6
  store i8 %77, ptr %389, align 1, !tbaa !6
  store i8 %78, ptr %391, align 1, !tbaa !6
  store i8 %79, ptr %393, align 1, !tbaa !6
  store i8 %80, ptr %395, align 1, !tbaa !6
  store i8 %81, ptr %397, align 1, !tbaa !6
  store i8 %82, ptr %399, align 1, !tbaa !6
  store i8 %83, ptr %401, align 1, !tbaa !6
  store i8 %84, ptr %403, align 1, !tbaa !6
  store i8 %85, ptr %405, align 1, !tbaa !6
  store i8 %86, ptr %407, align 1, !tbaa !6
  store i8 %87, ptr %409, align 1, !tbaa !6
  store i8 %88, ptr %411, align 1, !tbaa !6
  store i8 %89, ptr %413, align 1, !tbaa !6
  store i8 %90, ptr %415, align 1, !tbaa !6
  store i8 %91, ptr %417, align 1, !tbaa !6
  store i8 %92, ptr %419, align 1, !tbaa !6
  store i8 %93, ptr %421, align 1, !tbaa !6
  store i8 %94, ptr %423, align 1, !tbaa !6
  store i8 %95, ptr %425, align 1, !tbaa !6
  store i8 %96, ptr %427, align 1, !tbaa !6
  store i8 %97, ptr %429, align 1, !tbaa !6
  store i8 %98, ptr %431, align 1, !tbaa !6
  store i8 %99, ptr %433, align 1, !tbaa !6
  store i8 %100, ptr %435, align 1, !tbaa !6
  store i8 %101, ptr %437, align 1, !tbaa !6
  store i8 %102, ptr %439, align 1, !tbaa !6
  store i8 %103, ptr %441, align 1, !tbaa !6
  store i8 %104, ptr %443, align 1, !tbaa !6
  store i8 %105, ptr %445, align 1, !tbaa !6
  store i8 %106, ptr %447, align 1, !tbaa !6
  store i8 %107, ptr %449, align 1, !tbaa !6
  store i8 %108, ptr %451, align 1, !tbaa !6
  store i8 %109, ptr %453, align 1, !tbaa !6
  store i8 %110, ptr %455, align 1, !tbaa !6
  store i8 %111, ptr %457, align 1, !tbaa !6
  store i8 %112, ptr %459, align 1, !tbaa !6
  store i8 %113, ptr %461, align 1, !tbaa !6
  store i8 %114, ptr %463, align 1, !tbaa !6
  store i8 %115, ptr %465, align 1, !tbaa !6
  store i8 %116, ptr %467, align 1, !tbaa !6
  store i8 %117, ptr %469, align 1, !tbaa !6
  store i8 %118, ptr %471, align 1, !tbaa !6
  store i8 %119, ptr %473, align 1, !tbaa !6
  store i8 %120, ptr %475, align 1, !tbaa !6
  store i8 %121, ptr %477, align 1, !tbaa !6
  store i8 %122, ptr %479, align 1, !tbaa !6
  store i8 %123, ptr %481, align 1, !tbaa !6
  store i8 %124, ptr %483, align 1, !tbaa !6
  store i8 %125, ptr %485, align 1, !tbaa !6
  store i8 %126, ptr %487, align 1, !tbaa !6
  store i8 %127, ptr %489, align 1, !tbaa !6
  store i8 %128, ptr %491, align 1, !tbaa !6
  store i8 %129, ptr %493, align 1, !tbaa !6
  store i8 %130, ptr %495, align 1, !tbaa !6
  store i8 %131, ptr %497, align 1, !tbaa !6
  store i8 %132, ptr %499, align 1, !tbaa !6
  store i8 %133, ptr %501, align 1, !tbaa !6
  store i8 %134, ptr %503, align 1, !tbaa !6
  store i8 %135, ptr %505, align 1, !tbaa !6
  store i8 %136, ptr %507, align 1, !tbaa !6
  store i8 %137, ptr %509, align 1, !tbaa !6
  store i8 %138, ptr %511, align 1, !tbaa !6
  store i8 %139, ptr %513, align 1, !tbaa !6
  store i8 %140, ptr %515, align 1, !tbaa !6
  store i8 %141, ptr %517, align 1, !tbaa !6
  store i8 %142, ptr %519, align 1, !tbaa !6
  store i8 %143, ptr %521, align 1, !tbaa !6
  store i8 %144, ptr %523, align 1, !tbaa !6
  store i8 %145, ptr %525, align 1, !tbaa !6
  store i8 %146, ptr %527, align 1, !tbaa !6
  store i8 %147, ptr %529, align 1, !tbaa !6
  store i8 %148, ptr %531, align 1, !tbaa !6
  %532 = add nuw i32 %18, 128
  %533 = icmp eq i32 %532, %9
  br i1 %533, label %534, label %17, !llvm.loop !7

534:
  br i1 %10, label %538, label %535

535:
  %536 = phi i32 [ 0, %14 ], [ %9, %534 ]
  br label %541

537:
  ret void

538:
  %539 = add nuw nsw i32 %12, 1
  %540 = icmp eq i32 %539, 64
  br i1 %540, label %537, label %11, !llvm.loop !11

541:
  %542 = phi i32 [ %547, %541 ], [ %536, %535 ]
  %543 = getelementptr i8, ptr %16, i32 %542
  %544 = load i8, ptr %543, align 1, !tbaa !6
  %545 = shl nsw i32 %542, 6
  %546 = getelementptr inbounds nuw i8, ptr %13, i32 %545
  store i8 %544, ptr %546, align 1, !tbaa !6
  %547 = add nuw nsw i32 %542, 1
  %548 = icmp eq i32 %547, %6
  br i1 %548, label %538, label %541, !llvm.loop !12
}

attributes #0 = { nofree norecurse nosync nounwind memory(argmem: readwrite) "frame-pointer"="all" "no-builtins" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="hexagonv66" "target-features"="+hvx-length128b,+hvxv66,+v66,-long-calls" }

!llvm.module.flags = !{!0, !1}
!llvm.errno.tbaa = !{!2}

!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{i32 7, !"frame-pointer", i32 2}
!2 = !{!3, !3, i64 0}
!3 = !{!"int", !4, i64 0}
!4 = !{!"omnipotent char", !5, i64 0}
!5 = !{!"Simple C/C++ TBAA"}
!6 = !{!4, !4, i64 0}
!7 = distinct !{!7, !8, !9, !10}
!8 = !{!"llvm.loop.mustprogress"}
!9 = !{!"llvm.loop.isvectorized", i32 1}
!10 = !{!"llvm.loop.unroll.runtime.disable"}
!11 = distinct !{!11, !8}
!12 = distinct !{!12, !8, !10, !9}
